"""A game's record, as docs/records.md specifies it. Cards are text here, such as "O5"."""

from dataclasses import dataclass, field
from datetime import datetime

from arboretum.text.language import Phrase, phrase

VERSION = 1
LONGEST_RECORD = 60_000
UNSEEN = "?"
"""In a running game's record, a card that its reader may not see."""

Cards = tuple[str, ...]


class RecordError(ValueError):
    def __init__(self, line: int, why: Phrase) -> None:
        super().__init__(phrase("Line {line}: {why}", line=line, why=why))
        self.line, self.why = line, why


@dataclass
class Step:
    text: str
    """A move, "seat N resigns", "seat N times out" or "reshuffle"."""
    cards: Cards = ()
    """The card drawn, or the deck after a reshuffle."""
    line: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return f"{self.text} ({' '.join(self.cards)})" if self.cards else self.text


@dataclass
class Turn:
    number: int
    name: str = ""
    steps: list[Step] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    line: int = field(default=0, compare=False)


@dataclass
class Record:
    """Each dict is by seat, counted from 1."""

    game_id: str = ""
    players: dict[int, str] = field(default_factory=dict)
    bots: dict[int, str] = field(default_factory=dict)
    one_cancels_eight: bool = True
    opening_discards: bool = False
    started: datetime | None = None
    ended: datetime | None = None
    dates_only: bool = field(default=False, compare=False)
    """Whether those two are to be written with no time of day."""
    origin: str = "imported"
    """Empty leaves the tag out."""
    starter: int = 0
    starter_named: bool = False
    hands: dict[int, Cards] = field(default_factory=dict)
    piles: dict[int, Cards] = field(default_factory=dict)
    deck: Cards = ()
    result: str = ""
    ranks: dict[int, int] = field(default_factory=dict)
    scores: dict[int, int] = field(default_factory=dict)
    final_hands: dict[int, Cards] = field(default_factory=dict)
    seed_hash: bytes = b""
    seed: bytes = b""
    values: dict[int, bytes] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict, compare=False)
    """Where each tag stands, as in {"hand 2": 9}, and the record's "start" and "end"."""

    def fault(self, tag: str, why: Phrase) -> RecordError:
        return RecordError(self.lines.get(tag) or self.lines.get("start", 1), why)
