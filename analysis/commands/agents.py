"""`Agent`: a policy from a function of the environments' observations."""

from simcore.plugins.policy import Agent as Agent
