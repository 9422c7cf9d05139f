"""The state that a league's log folds to."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.leagues.rules.events import (
    BY_HAND,
    NOTHING_INHERITED,
    Corrected,
    Inherited,
    Membership,
    Played,
    Start,
    Voided,
)
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.leagues.rules.settings import Settings
from arboretum_server.rules.setup import Person


class Status(Enum):
    FORMING = auto()
    RUNNING = auto()
    ENDED = auto()
    CANCELLED = auto()


class Stage(Enum):
    SCHEDULED = auto()
    OPEN = auto()
    """Its game waits to be accepted, or is being played."""
    PLAYED = auto()
    WALKOVER = auto()
    BYE = auto()
    VOID = auto()
    CORRECTED = auto()


class Extension(NamedTuple):
    given: int
    """When."""
    time: int


class Offer(NamedTuple):
    """The latest game of a pairing."""

    game_id: str
    people: tuple[Person, ...]
    """By seat."""
    revision: int
    """Of the event that offered it."""
    extensions: tuple[Extension, ...] = ()
    gifts: int = 0
    """How many of its players' gifts of time are recorded."""
    counts: bool = True


class Pairing(NamedTuple):
    number: int
    round: int
    players: tuple[Person, ...]
    progress: Stage
    """Its stage, but for any correction."""
    offer: Offer | None = None
    walkovers: frozenset[Person] = frozenset()
    outcome: Played | Voided | None = None
    correction: Corrected | None = None
    corrected_early: bool = False
    """Its result was set before its game had one, so nothing of that game counts."""
    rescheduled: int = 0

    @property
    def stage(self) -> Stage:
        return Stage.CORRECTED if self.correction else self.progress

    @property
    def settled(self) -> bool:
        return self.stage not in (Stage.SCHEDULED, Stage.OPEN)

    @property
    def present(self) -> tuple[Person, ...]:
        return tuple(person for person in self.players if person not in self.walkovers)

    @property
    def ranks(self) -> tuple[int, ...]:
        """For each player. Empty unless there is a result."""
        if self.correction:
            return self.correction.ranks
        if self.stage in (Stage.WALKOVER, Stage.BYE):
            ranks = dict.fromkeys(self.present, 1)
        elif self.offer and isinstance(self.outcome, Played):
            ranks = dict(zip(self.offer.people, self.outcome.ranks, strict=True))
        else:
            return ()
        return tuple(ranks.get(person, max(len(ranks) + 1, 2)) for person in self.players)


@dataclass
class League:
    """Only `evolve` writes to one, and only to a copy that it has just made."""

    name: str
    season: int
    organiser: Person
    settings: Settings
    previous: str
    about: str = ""
    start: Start = BY_HAND
    start_missed: bool = False
    next: str = ""
    status: Status = Status.FORMING
    revision: int = 0
    members: dict[Person, Membership] = field(default_factory=dict)
    """Everyone who was ever invited or joined."""
    unaware: frozenset[Person] = frozenset()
    """Those whose invitation is kept from them, since they have blocked the organiser."""
    players: list[Person] = field(default_factory=list)
    """Those in the standings, in the order of joining."""
    rounds: int = 0
    round: int = 0
    """The latest in which a game has been offered."""
    pairings: list[Pairing] = field(default_factory=list)
    games: dict[str, int] = field(default_factory=dict)
    """The pairing of every game that was offered."""
    missed: dict[Person, int] = field(default_factory=dict)
    """The revision at which a player missed a pairing, until they play a later one."""
    links_replaced: int = 0
    """Removing a player replaces the link too."""
    closed: frozenset[Person] = frozenset()
    """The players whose accounts were closed while it ran."""
    first_edition: bool = False
    """It was over before the standings' rules changed, and keeps those of version 0.1."""
    started: int = 0
    """When."""
    inherited: Inherited = NOTHING_INHERITED
    newcomers: tuple[Person, ...] = ()
    """Those who have joined a ladder during this season, and play from the next."""

    @property
    def ladder(self) -> str:
        """The id of the ladder's first season, in any later one."""
        return self.inherited.ladder

    @property
    def superseded(self) -> bool:
        """Whether it is a ladder's season that has ended, so that the next follows by itself."""
        return self.status is Status.ENDED and bool(self.settings.repeat)

    @property
    def least_players(self) -> int:
        """The levels never play a season alone."""
        return max(self.settings.table_size, len(self.settings.levels) + 1)

    @property
    def accounts(self) -> list[Person]:
        """Every account that it names."""
        return without_levels(dict.fromkeys([self.organiser, *self.members, *self.newcomers]))

    @property
    def private(self) -> bool:
        return self.settings.private

    @property
    def over(self) -> bool:
        return self.status in (Status.ENDED, Status.CANCELLED)

    @property
    def active(self) -> list[Person]:
        return [person for person in self.players if self.plays(person)]

    @property
    def open_pairings(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.stage is Stage.OPEN]

    @property
    def awaited(self) -> set[Person]:
        """Those who have been told of an invitation that they can still accept."""
        members = self.members.items() if self.status is Status.FORMING else ()
        return {who for who, its in members if its is Membership.INVITED} - self.unaware

    def plays(self, person: Person) -> bool:
        return self.members.get(person) is Membership.PLAYING

    def plays_or_is_invited(self, person: Person) -> bool:
        return self.members.get(person) in (Membership.INVITED, Membership.PLAYING)

    def stays(self, person: Person) -> bool:
        """Whether they are entered for a ladder's next season, as it stands. Missing two pairings
        costs only the rest of this one."""
        entered = self.members.get(person) in (Membership.PLAYING, Membership.ABSENT)
        return bool(self.settings.repeat) and (entered or person in self.newcomers)

    def was_removed(self, person: Person | None) -> bool:
        if person is None or person not in self.members:
            return person in self.inherited.removed
        return self.members[person] is Membership.REMOVED

    def has_part(self, person: Person | None) -> bool:
        """Whether they organise it, are in its standings, or have been told of an invitation."""
        if person is not None and self.members.get(person) is Membership.INVITED:
            return person not in self.unaware
        return person == self.organiser or person in self.players or person in self.newcomers

    def pairing(self, number: int) -> Pairing:
        return self.pairings[number - 1]

    def no_shows(self, pairing: Pairing) -> frozenset[Person]:
        """The walkovers that count. A correction sets aside those whom it doesn't leave last."""
        if not pairing.correction:
            return pairing.walkovers
        ranks = () if self.first_edition else pairing.correction.ranks
        last = (
            who for who, rank in zip(pairing.players, ranks, strict=False) if 1 < rank == max(ranks)
        )
        return pairing.walkovers.intersection(last)

    def totals(self, pairing: Pairing) -> dict[Person, int]:
        """What each scored who played its game to the end. A correction of places keeps that."""
        offer, played = pairing.offer, pairing.outcome
        if not (offer and isinstance(played, Played) and pairing.ranks):
            return {}
        if pairing.correction and (self.first_edition or pairing.corrected_early):
            return {}
        seats = enumerate(zip(offer.people, played.totals, strict=False), 1)
        return {person: total for seat, (person, total) in seats if seat not in played.left}
