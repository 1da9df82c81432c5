from . import agents as agents
from . import closures as closures
