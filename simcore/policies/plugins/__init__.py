"""The user's own policies: what they may see, and how they are compiled or interpreted."""
