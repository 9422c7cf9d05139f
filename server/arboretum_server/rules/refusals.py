"""Why a command is refused. Each message says what is wrong and what would work."""

from dataclasses import dataclass


class Refusal(Exception):
    """A request that changed nothing. Its message is written for the player."""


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


@dataclass(eq=False)
class NotYourTurn(Refusal):
    seat: int
    task: str
    name: str = ""
    """The rules know no names, so a caller that does fills this in."""

    def __str__(self) -> str:
        mover = f"{self.name} (seat {self.seat})" if self.name else f"seat {self.seat}"
        return f"It isn't your turn: {mover} is to {self.task}. Wait for yours."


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
