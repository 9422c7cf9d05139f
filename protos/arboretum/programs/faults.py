"""The ways in which a program can fail to move."""

from enum import StrEnum


class FaultKind(StrEnum):
    CRASH = "crash"
    TIMEOUT = "timeout"
    ILLEGAL_MOVE = "illegal move"


class Fault(Exception):
    def __init__(self, kind: FaultKind, why: str) -> None:
        super().__init__(kind, why)
        self.kind, self.why = kind, why
        self.question = ""
        """The line that the program was sent."""
