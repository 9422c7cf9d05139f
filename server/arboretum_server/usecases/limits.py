"""How much one request or one account may ask for. docs/server.md lists these."""

from collections.abc import Sized
from typing import NamedTuple

from arboretum.record.model import LONGEST_RECORD
from arboretum_server.usecases.refusals import TooLarge


class Limit(NamedTuple):
    what: str
    most: int
    unit: str

    def check(self, value: Sized) -> None:
        if len(value) > self.most:
            raise TooLarge(
                f"{self.what} may have at most {self.most:,} {self.unit}, not {len(value):,}."
            )


def page_size(wanted: int) -> int:
    return min(wanted or DEFAULT_PAGE_SIZE, PAGE_SIZE)


MESSAGE_BYTES = 256 * 1024
UNFINISHED_GAMES = 500
PAGE_SIZE = 100
DEFAULT_PAGE_SIZE = 50
EVENTS_BEFORE_DEAL = 200

ACTIONS = Limit("A move", 4, "actions")
GUESTS = Limit("A game", 3, "invited players and bots")
MOVE_TEXT = Limit("A move", 1_000, "characters")
POSITION_TEXT = Limit("A position", 20_000, "characters")
RANDOM_VALUE = Limit("A random value", 64, "bytes")
REQUEST_ID = Limit("A request id", 128, "characters")
RECORD = Limit("A record", LONGEST_RECORD, "characters")
SEATS = Limit("A game", 4, "seats")
SEED = Limit("A seed", 200, "characters")
