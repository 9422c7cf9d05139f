"""The server's own levels as a league's players.

A level stands in a league's log and standings as an account does, with its name for an id. No
account has such an id, or such a name.
"""

from collections.abc import Iterable

from arboretum_server.rules.setup import Bot, Person

_SUFFIX = "-bot"


def player_of(level: str) -> Person:
    return Person(level + _SUFFIX)


def level_of(player: Person) -> str:
    """Empty for an account."""
    return player.account.removesuffix(_SUFFIX) if player.account.endswith(_SUFFIX) else ""


def without_levels(players: Iterable[Person]) -> list[Person]:
    return [player for player in players if not level_of(player)]


def seated(player: Person) -> Person | Bot:
    """As a game knows it."""
    return Bot(level) if (level := level_of(player)) else player
