"""What the reply address and the links of a letter may do, and when each ends.

Each also ends when its player's address changes, since its secret covers that address.
"""

from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.policy import DAY
from arboretum_server.rules.events import Dealt, Discarded, TookBack
from arboretum_server.rules.setup import Guest
from arboretum_server.store.entries import START, StreamPosition
from arboretum_server.store.games.log import Log

LIFETIME = 30 * DAY


class Credential(Enum):
    GAME = auto()
    """The reply address of a letter about a game that hasn't ended."""
    CHAT = auto()
    """That of a letter with such a game's chat."""
    RESULT = auto()
    """That of a letter about a game that has ended."""
    RESULT_CHAT = auto()
    """That of a letter with such a game's chat."""
    ACCOUNT = auto()
    """That of the list of games."""
    QUESTION = auto()
    """That of a letter that asks for a "yes". It is also worth the address that was answered."""
    LEAGUE = auto()
    INVITATION = auto()
    """That of an invitation to a mail address."""
    TURN_LINK = auto()
    UNSUBSCRIBE = auto()


CHATS = (Credential.CHAT, Credential.RESULT_CHAT)


class End(Enum):
    TURN = auto()
    NEXT_TURN = auto()
    """When the player's next turn begins, or the game ends."""
    LIFETIME = auto()
    SEAT = auto()
    """When the seat is no longer kept for the guest."""
    ADDRESS = auto()


class Rule(NamedTuple):
    commands: tuple[str, ...]
    end: End
    once_confirmed: tuple[str, ...] = ()
    """These wait for a "yes" from the player's confirmed address."""


_LOOKING = ("table", "games", "help", "rules")
_IN_EVERY_LETTER = (*_LOOKING, "unsubscribe", "block")
_ANSWERS = ("accept", "decline")
_OFFERS = ("call off", "undo", "play on")
_OF_A_GAME = ("move", "say", "note", "claim", "give", "resign", *_OFFERS, *_ANSWERS)
_OF_THE_ACCOUNT = ("new", "name", "vacation", "zone", "language", "unblock")

# fmt: off
RULES = {
    Credential.GAME:        Rule((*_IN_EVERY_LETTER, *_OF_A_GAME), End.NEXT_TURN, _OF_THE_ACCOUNT),
    Credential.CHAT:        Rule((*_IN_EVERY_LETTER, "say", "note"), End.NEXT_TURN, ("unblock",)),
    Credential.RESULT:      Rule((*_IN_EVERY_LETTER, "say", "rematch"), End.LIFETIME,
                                 _OF_THE_ACCOUNT),
    Credential.RESULT_CHAT: Rule((*_IN_EVERY_LETTER, "say"), End.LIFETIME, ("unblock",)),
    Credential.ACCOUNT:     Rule((*_IN_EVERY_LETTER, *_OF_THE_ACCOUNT, *_ANSWERS, "rematch"),
                                 End.LIFETIME),
    Credential.QUESTION:    Rule((*_IN_EVERY_LETTER, *_ANSWERS), End.LIFETIME),
    Credential.LEAGUE:      Rule((*_IN_EVERY_LETTER, *_ANSWERS, "leave"), End.LIFETIME,
                                 _OF_THE_ACCOUNT),
    Credential.INVITATION:  Rule((*_IN_EVERY_LETTER, *_ANSWERS, "language"), End.SEAT),
    Credential.TURN_LINK:   Rule((*_LOOKING, "move"), End.TURN),
    Credential.UNSUBSCRIBE: Rule(("unsubscribe",), End.ADDRESS),
}
# fmt: on


class Origin(NamedTuple):
    """When a letter was written: by the clock, or at a step of a game."""

    time: int = 0
    log: Log | None = None
    seat: int = 0
    step: StreamPosition = START


def allows(credential: Credential, verb: str) -> bool:
    return verb in RULES[credential].commands


def needs_confirmation(credential: Credential, verb: str) -> bool:
    return verb in RULES[credential].once_confirmed


def has_ended(credential: Credential, origin: Origin, now: int) -> bool:
    time, log, seat, step = origin
    end = RULES[credential].end
    if end is End.ADDRESS:
        return False
    if end is End.LIFETIME:
        # A letter that is dated far ahead was written while the clock was wrong.
        return abs(now - time) >= LIFETIME
    if log is None or log.game.result or not log.holds(step):
        return True
    game = log.game
    if end is End.SEAT:
        return seat not in game.seats_kept_for(Guest.BY_MAIL)
    begun = _turns_begun(log, step.revision)
    if end is End.TURN:
        return bool(begun) or not game.turn or game.turn.seat != seat or seat in game.leavers
    return seat in begun


def _turns_begun(log: Log, after: int) -> list[int]:
    """Their seats. A turn that is taken back begins again."""
    seats = []
    for entry in log.entries[after:]:
        match entry.event:
            case Dealt(starter=seat) | TookBack(seat):
                seats.append(seat)
            case Discarded(seat):
                seats.append(seat % len(log.game.seats) + 1)
    return seats
