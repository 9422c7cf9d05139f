"""Why a command is refused. The rules name a cause, and `notation.refusals` words it."""

from collections.abc import Mapping
from enum import Enum, auto


class Why(Enum):
    """The causes for which the rules refuse."""

    # Creating a game
    PLAYER_COUNT = auto()
    STARTER_HAS_NO_SEAT = auto()
    PRIVATE_WITH_FREE_SEAT = auto()
    RATED_AND_SEEDED = auto()
    RATED_WITH_BOT = auto()
    RATED_WITH_TWO_SEATS = auto()

    # Joining
    NO_SUCH_SEAT = auto()
    JOINING_AFTER_END = auto()
    JOINING_AFTER_LEAVING = auto()
    SEATED = auto()
    SEATED_AND_ANOTHER_FREE = auto()
    SEATED_IN_RATED_GAME = auto()
    NO_SEAT_FREE = auto()
    SEAT_NOT_FREE = auto()

    # Dealing
    DEAL_NOT_DUE = auto()
    WRONG_DECK = auto()
    RESHUFFLE_NOT_DUE = auto()
    WRONG_RESHUFFLE = auto()

    # A turn
    MOVING_BEFORE_DEAL = auto()
    MOVING_AFTER_END = auto()
    OUT_OF_TURN = auto()
    OUT_OF_STEP = auto()
    DECK_EMPTY = auto()
    PILE_EMPTY = auto()
    NO_SUCH_PILE = auto()
    CARD_NOT_HELD = auto()
    CARD_NOT_SEEN = auto()
    NOT_FIRST_CELL = auto()
    CELL_TAKEN = auto()
    CELL_APART = auto()

    # Leaving and calling off
    LEAVING_AFTER_END = auto()
    LEAVING_TWICE = auto()
    NOBODY_TO_LEAVE = auto()
    CALLING_OFF_BEFORE_DEAL = auto()
    CALLING_OFF_AFTER_END = auto()

    # Taking back
    TAKEBACK_BEFORE_DEAL = auto()
    TAKEBACK_AFTER_END = auto()
    TAKEBACKS_OFF = auto()
    NOTHING_TO_TAKE_BACK = auto()
    TAKEBACK_OF_LAST_TURN = auto()
    TAKEBACK_BEFORE_BOT = auto()
    TAKEBACK_BEFORE_FORK = auto()
    TOO_MANY_TAKEBACKS = auto()


class Refusal(Exception):
    """A request that changed nothing.

    In the rules `why` is a `Why`, and elsewhere it is a phrase for the player. The facts, such as
    the card or the cell, are for programs, and errors.proto lists them. The details are what else
    a `Why` needs in order to be worded. They hold only what the player may see.
    """

    def __init__(
        self, why: object, details: Mapping[str, object] | None = None, /, **facts: object
    ) -> None:
        super().__init__(why)
        self.why, self.details = why, dict(details or {})
        self.facts = {name: str(value) for name, value in facts.items()}


class InvalidSetup(Refusal):
    pass


class NoSuchSeat(Refusal):
    pass


class SeatTaken(Refusal):
    pass


class AlreadySeated(Refusal):
    pass


class NotStarted(Refusal):
    pass


class GameOver(Refusal):
    pass


class AlreadyLeft(Refusal):
    pass


class NotYourTurn(Refusal):
    """The rules know no names, so a caller that has the mover's adds it as the detail `name`."""


class WrongStep(Refusal):
    pass


class NothingToDraw(Refusal):
    pass


class CardNotInHand(Refusal):
    pass


class CellNotFree(Refusal):
    pass


class NoSuchTurn(Refusal):
    pass


class StillRunning(Refusal):
    pass


class AlreadyStarted(Refusal):
    pass


class NotOverdue(Refusal):
    pass


class NoDeadline(Refusal):
    pass


class NoTakeback(Refusal):
    pass
