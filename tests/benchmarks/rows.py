"""What a benchmark yields: one figure, beside its target."""

from typing import NamedTuple


class Row(NamedTuple):
    """A plain tuple of the first four will do. A row with no target is only reported."""

    what: str
    figure: float
    target: float | None
    detail: str
    at_least: bool = False

    @property
    def missed(self):
        if self.target is None:
            return False
        return not (self.figure >= self.target if self.at_least else self.figure <= self.target)

    def __str__(self):
        line = f"{self.what}: {self.figure:,.2f}"
        if self.target is not None:
            bound = "at least" if self.at_least else "at most"
            line += f" ({bound} {self.target}: {'missed' if self.missed else 'met'})"
        return f"{line}\n    {self.detail}"
