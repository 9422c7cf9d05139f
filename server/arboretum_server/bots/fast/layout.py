"""A game in one flat record, so that a copy is one `memcpy`."""

import numpy as np

SEATS, SPECIES, CARDS = 4, 10, 80
TREES = 24
"""Each turn takes one card out of the deck and piles for good, so a seat plants 17 at most."""
ROW, CELLS = 32, 1024
"""The grid wraps around, and is too wide for an arboretum to meet itself."""
STEPS_ASIDE = (1, CELLS - 1, ROW, CELLS - ROW)

FIRST_DRAW, SECOND_DRAW, PLANT, DISCARD, OVER = range(5)
POINTS, PURE, RISING, FALLING = range(4)
NO_CARD = 127
DECK = 0
"""A move is one number. A draw is DECK or a pile's seat plus one; `planting` packs the others."""

TABLE = np.dtype(
    [
        ("players", "i8"),
        ("species", "i8"),
        ("one_cancels_eight", "i8"),
        ("seat", "i8"),
        ("step", "i8"),
        ("deck_size", "i8"),
        ("deck", "i1", CARDS),  # The top card is the last, as in a pile.
        ("pile_size", "i2", SEATS),
        ("pile", "i1", (SEATS, CARDS)),
        ("hand", "i2", (SEATS, SPECIES)),
        ("shown", "i2", (SEATS, SPECIES)),
        ("discarded", "i2", (SEATS, SPECIES)),
        ("planted", "i2", (SEATS, SPECIES)),
        ("trees", "i2", SEATS),
        ("tree_card", "i1", (SEATS, TREES)),
        ("tree_cell", "i2", (SEATS, TREES)),
        ("grid", "i1", (SEATS, CELLS)),  # A tree's index plus one, or 0.
        ("outlook", "i4", (SEATS, SPECIES, 4)),  # POINTS and three leads: see `paths`.
        # What `paths.survey` found, by tree, in the arboretum that it saw last.
        ("room", "i1", TREES),
        ("higher", "i1", (TREES, 5)),
        ("run_from", "i1", (TREES, 16)),
        ("run_to", "i1", (TREES, 16)),
        ("stack", "i4", 32),
        # What one seat makes of the table: see `prospects`.
        ("unseen", "i2", SPECIES),
        ("turns", "i2", SEATS),
        ("share", "f4", SEATS),
        ("claim", "f4", SEATS),
        ("doubt", "f4", SEATS),
        ("right", "f4", SEATS),
        ("holder", "i1", CARDS),  # See `playouts`.
        ("worth", "f4", SPECIES),  # See `heuristic`.
        # The result: see `table.score`.
        ("scored", "i2", (SEATS, SPECIES)),
        ("total", "i2", SEATS),
        ("won", "f4", SEATS),
    ],
    align=True,
)

_FREE_CELLS = 2 * TREES + 2
_PLACEMENTS = 9 * _FREE_CELLS

CHOICES = np.dtype(
    [
        ("count", "i8"),
        ("move", "i4", 8 * _PLACEMENTS),
        ("worth", "f4", 8 * _PLACEMENTS),
        # What goes into the moves: see `placements`.
        ("cards", "i8"),
        ("card", "i2", 16),
        ("placements", "i8"),
        ("placement", "i4", _PLACEMENTS),
        ("cell", "i2", _FREE_CELLS),
        ("fit", "f4", _FREE_CELLS),
    ],
    align=True,
)
