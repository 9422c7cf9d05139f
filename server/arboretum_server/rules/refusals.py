"""Why a command is refused. Each message says what is wrong and what would work."""

from collections.abc import Sequence


class Refusal(Exception):
    """A request that changed nothing. Its message is written for the player.

    Its facts, such as the card or the cell, are for programs. errors.proto lists them.
    """

    def __init__(self, message: object, **facts: object) -> None:
        super().__init__(message)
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
    def named(self, names: Sequence[str]) -> "NotYourTurn":
        """The rules know no names, so a caller that has them by seat adds the mover's."""
        seat = int(self.facts["seat"])
        message = str(self).replace(f"seat {seat}", f"{names[seat - 1]} (seat {seat})")
        return NotYourTurn(message, **self.facts)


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
