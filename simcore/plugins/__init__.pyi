from . import choosers as choosers
