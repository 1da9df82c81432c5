from . import turns as turns
from . import vector as vector
