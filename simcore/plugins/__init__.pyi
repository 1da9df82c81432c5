from . import agents as agents
from . import choosers as choosers
