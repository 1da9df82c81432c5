"""Play jobs on threads or a cluster, and save and open what they leave."""
