"""How large things may be. The API's reference or docs/limits.md gives each.

Those fixed here follow from the game or from a format. The operator's own are in `Policy`.
"""

from collections.abc import Sized
from dataclasses import replace
from typing import NamedTuple

from arboretum.record.model import LONGEST_RECORD
from arboretum.text.language import Phrase, phrase, spoken
from arboretum_server.notation.text import as_text
from arboretum_server.policy import DAY, SECOND, Policy
from arboretum_server.refusals import InvalidRequest, TooLarge


class Limit(NamedTuple):
    most: int
    refusal: Phrase
    """Its placeholders are `most` and `size`."""

    def check(self, value: Sized) -> None:
        if len(value) > self.most:
            raise TooLarge(self._refusal_of(value), most=self.most, size=len(value))

    def text(self, typed: str) -> str:
        """A person's own words as they are to be stored. The limit holds for that form too."""
        self.check(typed)
        if len(text := as_text(typed)) > self.most:
            why = phrase(
                "{refusal} Control characters count as they are spelled out.",
                refusal=self._refusal_of(text),
            )
            raise TooLarge(why, most=self.most, size=len(text))
        return text

    def _refusal_of(self, value: Sized) -> Phrase:
        number = spoken().number
        return replace(self.refusal, values={"most": number(self.most), "size": number(len(value))})


def clock(time: int | None) -> int | None:
    if time is not None and not SHORTEST_CLOCK <= time <= LONGEST_CLOCK:
        raise InvalidRequest(phrase("A clock, or time given, runs from 5 seconds to 365 days."))
    return time


def page_size(policy: Policy, wanted: int) -> int:
    return min(wanted or DEFAULT_PAGE_SIZE, policy.quota("page-size").most)


def chat_text(policy: Policy) -> Limit:
    return Limit(
        policy.quota("chat-text").most,
        phrase("A chat message may have at most {most} characters, not {size}."),
    )


def notes(policy: Policy) -> Limit:
    return Limit(
        policy.quota("notes").most, phrase("Notes may have at most {most} characters, not {size}.")
    )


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
PASSKEYS = 20
PUSH_DEVICES = 10
LONGEST_TOKEN_LIFETIME = 3_650 * DAY
SHORTEST_CLOCK = 5 * SECOND
LONGEST_CLOCK = 365 * DAY

ABOUT = Limit(200, phrase("A bot's description may have at most {most} characters, not {size}."))
ACTIONS = Limit(4, phrase("A move may have at most {most} actions, not {size}."))
ADDRESS = Limit(254, phrase("An address may have at most {most} characters, not {size}."))
ANNULMENT_NOTE = Limit(500, phrase("The reason may have at most {most} characters, not {size}."))
COMMENT = Limit(800, phrase("A comment may have at most {most} characters, not {size}."))
"""With one on every turn, the longest game's record still fits RECORD."""
CURSORS = Limit(2_000, phrase("A stream may have at most {most} cursors, not {size}."))
GUESTS = Limit(3, phrase("A game may have at most {most} invited players and bots, not {size}."))
MOVE_TEXT = Limit(1_000, phrase("A move may have at most {most} characters, not {size}."))
PASSKEY_ANSWER = Limit(
    20_000, phrase("A passkey's answer may have at most {most} characters, not {size}.")
)
POSITION_TEXT = Limit(20_000, phrase("A position may have at most {most} characters, not {size}."))
PUSH_ENDPOINT = Limit(
    2_000, phrase("A push endpoint may have at most {most} characters, not {size}.")
)
RANDOM_VALUE = Limit(64, phrase("A random value may have at most {most} bytes, not {size}."))
REQUEST_ID = Limit(128, phrase("A request id may have at most {most} characters, not {size}."))
RECORD = Limit(LONGEST_RECORD, phrase("A record may have at most {most} characters, not {size}."))
SEATS = Limit(4, phrase("A game may have at most {most} seats, not {size}."))
SEED = Limit(200, phrase("A seed may have at most {most} characters, not {size}."))
STREAM_ID = Limit(128, phrase("A stream id may have at most {most} characters, not {size}."))
TOKEN_LABEL = Limit(60, phrase("A token's label may have at most {most} characters, not {size}."))
WEBHOOK_URL = Limit(
    2_000, phrase("A webhook's URL may have at most {most} characters, not {size}.")
)


PUBLISHED = {
    "events-before-deal": EVENTS_BEFORE_DEAL,
    "chat-messages": CHAT_MESSAGES,
    "gifts-a-turn": GIFTS_A_TURN,
    "tokens": TOKENS,
    "about": ABOUT.most,
    "actions": ACTIONS.most,
    "address": ADDRESS.most,
    "comment": COMMENT.most,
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
