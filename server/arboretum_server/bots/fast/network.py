"""`hard`'s judgement: a small network from what a seat can see to its chance of winning.

Each species goes through the same two layers. Their sum goes through a third, which gives the log
odds. A move changes only a few species, so most of the work is shared between moves.
"""

import numpy as np

from arboretum_server.bots.fast.features import FEATURES, describe
from arboretum_server.bots.fast.jit import Record, entry, inner
from arboretum_server.bots.fast.layout import SEATS, SPECIES
from arboretum_server.bots.fast.prospects import look
from arboretum_server.bots.fast.vectors import layer

WIDE, NARROW = 96, 32

# The first row of each matrix is its bias.
NETWORK = np.dtype(
    [
        ("first", "f4", (FEATURES, WIDE)),
        ("second", "f4", (1 + WIDE, NARROW)),
        ("third", "f4", (1 + NARROW, NARROW)),
        # The log odds of winning. The other outputs serve only to speed up learning.
        ("outcome", "f4", (1 + NARROW, 2)),  # and the winning margin
        ("points", "f4", (1 + NARROW, 2)),  # a species' points: one's own, and the opponents'
        # For each rank, the log odds that each opponent holds it, against its being in the deck.
        ("holder", "f4", (1 + WIDE, 8 * (SEATS - 1))),
    ]
)

# Rows of `summary`, after one for each species: see `policy`.
CHANGED, DISCARDED, SPARE = SPECIES, 2 * SPECIES, 2 * SPECIES + 9

MIND = np.dtype(
    [
        ("picks", "i8", FEATURES),
        ("amounts", "f4", FEATURES),
        ("detail", "f4", (SPECIES, WIDE)),
        ("summary", "f4", (SPARE + 1, NARROW)),
        ("whole", "f4", NARROW),
        ("trial", "f4", NARROW),
        ("verdict", "f4", (1, NARROW)),
        ("outlook", "i4", (SPECIES, 4)),
        ("changed", "i1", SPECIES),
        ("spare_worth", "f4", 9),
        ("worth_discarding", "i1", 9),
    ],
    align=True,
)


@inner
def summarise(
    t: Record, net: Record, mind: Record, me: int, species: int, moment: int, row: int
) -> None:
    count = describe(t, mind, me, species, moment)
    layer(mind.detail, species, net.first, mind.picks, mind.amounts, count)
    layer(mind.summary, row, net.second, None, mind.detail[species], WIDE)


@inner
def log_odds(net: Record, mind: Record) -> float:
    """From the sum of the species' summaries, which is in `trial`."""
    layer(mind.verdict, 0, net.third, None, mind.trial, NARROW)
    total = net.outcome[0, 0]
    for unit in range(NARROW):
        total += mind.verdict[0, unit] * net.outcome[unit + 1, 0]
    return float(total)


@entry
def appraise(t: Record, net: Record, mind: Record, me: int, moment: int, to_plant: bool) -> float:
    """The log odds that `me` wins."""
    look(t, me, to_plant)
    for unit in range(NARROW):
        mind.trial[unit] = 0
    for species in range(t.species):
        summarise(t, net, mind, me, species, moment, species)
        for unit in range(NARROW):
            mind.trial[unit] += mind.summary[species, unit]
    return log_odds(net, mind)
