from . import decisions as decisions
from . import frames as frames
from . import parts as parts
from . import streams as streams
from . import writer as writer
