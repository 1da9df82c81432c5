from . import seat as seat
from . import turns as turns
from . import vector as vector
