"""How large things may be. docs/limits.md lists these.

Those fixed here follow from the game or from a format. The operator's own are in `Policy`.
"""

from collections.abc import Sized
from typing import NamedTuple

from arboretum.record.model import LONGEST_RECORD
from arboretum_server.notation.text import as_text
from arboretum_server.policy import DAY, SECOND, Policy
from arboretum_server.refusals import InvalidRequest, TooLarge


class Limit(NamedTuple):
    what: str
    most: int
    unit: str

    def check(self, value: Sized) -> None:
        if len(value) > self.most:
            raise TooLarge(
                f"{self.what} may have at most {self.most:,} {self.unit}, not {len(value):,}.",
                most=self.most,
                size=len(value),
            )

    def text(self, typed: str) -> str:
        """A person's own words as they are to be stored. The limit holds for that form too."""
        self.check(typed)
        text = as_text(typed)
        self._replace(unit=f"{self.unit} once control characters are spelled out").check(text)
        return text


def clock(time: int | None) -> int | None:
    if time is not None and not SHORTEST_CLOCK <= time <= LONGEST_CLOCK:
        raise InvalidRequest("A clock, or time given, runs from 5 seconds to 365 days.")
    return time


def page_size(policy: Policy, wanted: int) -> int:
    return min(wanted or DEFAULT_PAGE_SIZE, policy.quota("page-size").most)


def chat_text(policy: Policy) -> Limit:
    return Limit("A chat message", policy.quota("chat-text").most, "characters")


def notes(policy: Policy) -> Limit:
    return Limit("Notes", policy.quota("notes").most, "characters")


DEFAULT_PAGE_SIZE = 50
EVENTS_BEFORE_DEAL = 200
LEAVES_BEFORE_DEAL = 3
"""Past EVENTS_BEFORE_DEAL, whoever has left this often can't join again."""
CHAT_MESSAGES = 1_000
"""Shared equally among the seats that aren't bots'."""
CHAT_BEFORE_DEAL = 2 * CHAT_MESSAGES
"""Until the deal any number of people can pass through a seat, each with a share."""
GIFTS_A_TURN = 20
CALL_OFF_OFFERS = 10
"""By one seat, in one game."""
BLOCKS = 500
TOKENS = 100
"""Of each kind: those with all rights, and limited ones."""
PUSH_DEVICES = 10
LONGEST_TOKEN_LIFETIME = 3_650 * DAY
SHORTEST_CLOCK = 5 * SECOND
LONGEST_CLOCK = 365 * DAY

ACTIONS = Limit("A move", 4, "actions")
ADDRESS = Limit("An address", 254, "characters")
ANNULMENT_NOTE = Limit("The reason", 500, "characters")
CURSORS = Limit("A stream", 2_000, "cursors")
GUESTS = Limit("A game", 3, "invited players and bots")
MOVE_TEXT = Limit("A move", 1_000, "characters")
POSITION_TEXT = Limit("A position", 20_000, "characters")
RANDOM_VALUE = Limit("A random value", 64, "bytes")
REQUEST_ID = Limit("A request id", 128, "characters")
RECORD = Limit("A record", LONGEST_RECORD, "characters")
SEATS = Limit("A game", 4, "seats")
SEED = Limit("A seed", 200, "characters")
STREAM_ID = Limit("A stream id", 128, "characters")
TOKEN_LABEL = Limit("A token's label", 60, "characters")
WEBHOOK_URL = Limit("A webhook's URL", 2_000, "characters")


PUBLISHED = {
    "events-before-deal": EVENTS_BEFORE_DEAL,
    "chat-messages": CHAT_MESSAGES,
    "gifts-a-turn": GIFTS_A_TURN,
    "tokens": TOKENS,
    "actions": ACTIONS.most,
    "address": ADDRESS.most,
    "cursors": CURSORS.most,
    "guests": GUESTS.most,
    "move-text": MOVE_TEXT.most,
    "position-text": POSITION_TEXT.most,
    "random-value": RANDOM_VALUE.most,
    "request-id": REQUEST_ID.most,
    "record": RECORD.most,
    "seats": SEATS.most,
    "seed": SEED.most,
    "stream-id": STREAM_ID.most,
    "token-label": TOKEN_LABEL.most,
    "webhook-url": WEBHOOK_URL.most,
}
"""As GetServer tells them."""
