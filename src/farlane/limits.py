"""The stated limits. Input past one is refused before any work is done on it."""

CHART_SIDE = 300
JUMP_POINTS = 20_000
FILE_BYTES = 20 * 1024 * 1024
DICE_CHARACTERS = 200
DICE_COUNT = 1_000
DICE_SIDES = 1_000_000
DICE_THROWS_EACH = 20  # on average, of a die that is rerolled
DAYS_AHEAD = 10_000  # of a deadline that a route is weighed against
TABLE_DEPTH = 20
ROLLS_SET_OFF = 50  # each by the row of the one before
TABLE_ROLLS = 10_000
NAME_CHARACTERS = 120
TEXT_CHARACTERS = 50_000
LARGEST_NUMBER = 10**12
SIMULATED_CREWS = 50
SIMULATED_TURNS = 500
SEATS = 20
SEAT_BYTES = 32 * 1024  # in one request
SEAT_CHARACTERS = 2_000
SEAT_CHANGES = 60  # in a minute
SEAT_ROUTE = 200
SEAT_SHEET_LINES = 50  # of notes, and of items
NOTEBOOK_ENTRIES = 500
