from . import pages as pages
from .frames import DataFrame as DataFrame
