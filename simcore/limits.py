"""The limits of rules, games and runs. docs/limits.md lists them for users."""

MAX_GAMES = 10**12
MAX_SEED = 2**63 - 1
MAX_THREADS = 1024
MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_POLICIES = 16
MAX_ENVIRONMENTS = 100_000  # games in a vector environment
MAX_VARIANTS = 1000
MAX_STUCK_AFTER = 15
MAX_SECONDS = 3600  # for a turn, or between rounds
MAX_SAMPLES = 1_000_000  # of advice, and as the budget of `search`
MAX_EFFORT = 10_000  # of a review
MAX_GENERATIONS = 10_000  # of `tune`
MAX_SOLITAIRE_GAMES = 10_000_000  # of `odds`

MAX_TURNS = 400  # in a round, which then stalls
MAX_ROUNDS = 200  # in a game, which is then unfinished

MAX_FILE_BYTES = 1_000_000
MAX_WEIGHTS_BYTES = 10_000_000
MAX_TEXT = 500  # characters in a phase, row or hand
MAX_GROUP_WORDS = 20
MAX_POLICY_TEXT = 4000
MAX_OWN_NUMBERS = 200  # of a user's policy
MAX_MEMORY = 65_536  # its integers for each seat
MAX_NAME = 80
MAX_PLAYER_NAME = 24
MAX_SHELVED = 2000  # games in the folder of the page
MAX_LINES = 10_000  # in the record of a real table
MIN_DEALT = 3
MAX_DEALT = 15  # cards to a player, and so in a phase
MIN_HIDDEN = 10  # cards after the deal
MAX_COPIES = 4  # of each natural
MAX_DECK = 256
MAX_HAND = 24  # cards given to a meld check
MAX_PHASE_GROUPS = 6
MAX_OPTION_BITS = 52  # shared evenly among a goal's groups, to number their forms
MAX_PHASES = 60
MAX_PHASE_CARDS = 200
MAX_BOARDS = 60
MAX_ROWS = 16  # on a board
MAX_SPECIALS = 32  # wilds, and skips, in a deck
MAX_JOKERS = 16
MAX_POINTS = 1000
MAX_ROUND_POINTS = MAX_DEALT * MAX_POINTS
MAX_SCORE = MAX_ROUNDS * MAX_ROUND_POINTS  # on a scoreboard that a game is begun from
