"""Why a command is refused. Each message says what is wrong and what would work."""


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


class NotYourTurn(Refusal):
    pass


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
