"""What a feature adds to a running server, and how the core calls on all of them."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arboretum.v1.player_service_pb2 import Rating
from arboretum_server.api.table import Row
from arboretum_server.closing import AccountData
from arboretum_server.games import LeagueInvitation, TurnComments
from arboretum_server.notifications import Addressed
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.log import Log
from arboretum_server.store.worker import Lane


class ReportedLeague(NamedTuple):
    organiser: Person
    people: Collection[Person]
    """Everyone who has had a part in it."""
    texts: Sequence[str]
    """What its organiser has typed: its name, its description and the latest reasons."""


@dataclass
class Part:
    rows: Sequence[Row] = ()
    """Its calls, each with who may make it."""
    lanes: Mapping[str, Lane] = field(default_factory=dict)
    """What does each of its kinds of job."""
    account_data: AccountData | None = None
    """What it holds about an account, for a download and for erasure."""
    name_changed: Callable[[Person], Awaitable[None]] | None = None
    """Is called after a name is taken or given up, and must be safe to repeat."""
    opens_replay: Callable[[Log, str], Awaitable[bool]] | None = None
    """Whether a secret of its own opens that private game."""
    turn_comments: TurnComments | None = None
    """What it adds to a game's replay, record and download for one person, by turn."""
    read_token: Callable[[str], Awaitable[Addressed | None]] | None = None
    """Reads the reply address of a letter that it sends. None if the token isn't its own."""
    accept_by: Callable[[Log], Awaitable[int | None]] | None = None
    """The deadline for accepting a game, if that is one of its pairings."""
    blocked: Callable[[Person, Person], Awaitable[None]] | None = None
    """Is called after the first has blocked the second, and must be safe to repeat."""
    reviewed: Callable[[Log], Awaitable[None]] | None = None
    """Is called after a review of that game has finished, and must be safe to repeat."""
    found_best: Callable[[Person, str, int], Awaitable[None]] | None = None
    """Is called when a move that is tried, at that game's revision, is as good as the best."""
    ratings: Callable[[Person, Sequence[Person]], Awaitable[dict[Person, Rating]]] | None = None
    """Those of these players' ratings that the first may see."""
    reported_league: Callable[[Person, str, str], Awaitable[ReportedLeague]] | None = None
    """By its id and any secret. It refuses a person who may not see it."""
    league_invitations: Callable[[Person], Awaitable[list[LeagueInvitation]]] | None = None
    """Those that await the person's answer."""


@dataclass
class Parts:
    """Passes each call on to every part. The core is wired first, so it asks for them late."""

    each: Callable[[], Sequence[Part]]

    async def name_changed(self, person: Person) -> None:
        for part in self.each():
            if part.name_changed:
                await part.name_changed(person)

    async def opens_replay(self, log: Log, secret: str) -> bool:
        return any([await p.opens_replay(log, secret) for p in self.each() if p.opens_replay])

    async def turn_comments(self, game_id: str, person: Person) -> Mapping[int, str]:
        found = next((part.turn_comments for part in self.each() if part.turn_comments), None)
        return await found(game_id, person) if found else {}

    async def read_token(self, token: str) -> Addressed | None:
        for part in self.each():
            if part.read_token and (addressed := await part.read_token(token)):
                return addressed
        return None

    async def accept_by(self, log: Log) -> int | None:
        for part in self.each():
            if part.accept_by and (deadline := await part.accept_by(log)):
                return deadline
        return None

    async def blocked(self, person: Person, other: Person) -> None:
        for part in self.each():
            if part.blocked:
                await part.blocked(person, other)

    async def reviewed(self, log: Log) -> None:
        for part in self.each():
            if part.reviewed:
                await part.reviewed(log)

    async def found_best(self, person: Person, game_id: str, revision: int) -> None:
        for part in self.each():
            if part.found_best:
                await part.found_best(person, game_id, revision)

    async def ratings(self, viewer: Person, people: Sequence[Person]) -> dict[Person, Rating]:
        found = next((part.ratings for part in self.each() if part.ratings), None)
        return await found(viewer, people) if found else {}

    async def reported_league(self, person: Person, league_id: str, secret: str) -> ReportedLeague:
        [found] = [part.reported_league for part in self.each() if part.reported_league]
        return await found(person, league_id, secret)

    async def league_invitations(self, person: Person) -> list[LeagueInvitation]:
        asked = (part.league_invitations for part in self.each() if part.league_invitations)
        return [invitation for ask in asked for invitation in await ask(person)]

    def account_data(self) -> list[AccountData]:
        return [part.account_data for part in self.each() if part.account_data]
