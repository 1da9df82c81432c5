"""How a saved run numbers things, and the limits that end a deadlock."""

NONE = -1
FIRST_PHASE = 1
FIRST_PHASE_CARD = 1
FIRST_BOARD = 1
FIRST_ROW = 1
FIRST_GROUP = 0

MAX_TURNS = 400
MAX_ROUNDS = 200
