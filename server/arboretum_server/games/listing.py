"""Listing a person's games, a page at a time."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum_server import limits
from arboretum_server.access.games import opponents_among
from arboretum_server.games import keys as game_keys
from arboretum_server.games.hint_marks import HintMarks
from arboretum_server.games.indexes import Indexes, ended_order
from arboretum_server.games.needs.overview import LeagueInvitation, Need, Overviews, Row
from arboretum_server.games.outcomes import GameFilter
from arboretum_server.games.starting.consent import Consent
from arboretum_server.notation.names import Names, name_key, seat_names
from arboretum_server.policy import MINUTE, Policy
from arboretum_server.refusals import wrong_page_token
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import NoSuchGame, UnreadableLog
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import read_id_prefix
from arboretum_server.store.games.log import Log
from arboretum_server.store.games.summaries import Summary
from arboretum_server.store.redis.scripts import script
from arboretum_server.views.boards import Boards, boards
from arboretum_server.views.updates import Views


class InboxOrders:
    """The order of an inbox that is being read page by page.

    Every move can change that order, so no index holds it, and working it out takes every summary.
    It is kept for a minute, so that the later pages read only their own games, on whichever server.
    """

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._keep = script(redis, "games/keep_order")
        self._read = script(redis, "games/read_order")

    async def keep(self, person: Person, sort_keys: Iterable[str]) -> None:
        await self._keep([game_keys.inbox_order(person.account)], [MINUTE, *sort_keys])

    async def read(self, person: Person, after: str, most: int) -> tuple[list[str], int]:
        """The next sort keys, and how many there are in all: 0 if no order is kept."""
        members, total = await self._read([game_keys.inbox_order(person.account)], [after, most])
        return [member.decode() for member in members], total

    async def forget(self, person: Person) -> None:
        await self._redis.delete(game_keys.inbox_order(person.account))


_TOKEN = re.compile(r"([0-8]:[0-9]{14}:)?[0-9]{14}:[0-9a-z]{12}")
_NEVER = 10**14 - 1
_MOST_BOARDS = 24
"""Games on a page with boards, each of which takes reading a log."""


class Shelf(Enum):
    UNFINISHED = auto()
    ENDED = auto()
    IMPORTED = auto()
    LOBBY = auto()
    OVERVIEW = auto()


class Query(NamedTuple):
    shelf: Shelf
    size: int
    token: str
    """The sort key of the last game looked at, so that games that end don't shift the pages."""
    opponent: str
    id_prefix: str = ""
    boards: bool = False
    only: GameFilter = GameFilter()


class Page(NamedTuple):
    summaries: list[Summary]
    next_token: str
    total: int
    names: Names
    waiting: int | None = None
    """On an inbox's first page, how many of all its games wait for a move or an answer."""
    hinted: frozenset[str] = frozenset()
    """The ids of the games in which a hint was given."""
    rows: Mapping[str, Row] = MappingProxyType({})
    """On the overview, what each game needs, by its id."""
    needed: int | None = None
    """On its first page, how many of all its games and league invitations need the player."""
    league_invitations: Sequence[LeagueInvitation] = ()
    boards: Mapping[str, Boards] = MappingProxyType({})


@dataclass
class GameLists:
    events: EventStore
    indexes: Indexes
    inbox_orders: InboxOrders
    views: Views
    policy: Policy
    hint_marks: HintMarks
    consent: Consent
    overviews: Overviews
    league_invitations: Callable[[Person], Awaitable[list[LeagueInvitation]]]
    accept_by: Callable[[Log], Awaitable[int | None]]

    async def list_games(self, person: Person, query: Query, only_game: str = "") -> Page:
        size, token = limits.page_size(self.policy, query.size), query.token
        size = min(size, _MOST_BOARDS) if query.boards else size
        known = _TOKEN.fullmatch(token)
        if token and (
            not known or bool(known[1]) != (query.shelf in (Shelf.UNFINISHED, Shelf.OVERVIEW))
        ):
            raise wrong_page_token()
        prefix, waiting = read_id_prefix(query.id_prefix), None
        if prefix is None or (only_game and not only_game.startswith(prefix)):
            return Page([], "", 0, {})
        prefix = only_game or prefix

        rows: dict[str, Row] = {}
        if query.shelf is Shelf.OVERVIEW:
            rows = {row.game.game_id: row for row in await self.overviews.rows(person, prefix)}
            by_key = {_pressing(row): row.game for row in rows.values()}
            keys, total = sorted(key for key in by_key if key > token), len(rows)
            page = [await self._with_time_to_accept(by_key[key], person) for key in keys[:size]]
        elif query.shelf is Shelf.UNFINISHED:
            page, keys, total, waiting = await self._inbox(person, token, size, prefix)
        else:
            if query.shelf is Shelf.LOBBY:
                keys, total = await self.indexes.lobby(token, size + 1, prefix)
            else:
                keys, total = await self.indexes.ended(
                    person,
                    token,
                    size + 1,
                    imported=query.shelf is Shelf.IMPORTED,
                    id_prefix=prefix,
                    times=query.only.times,
                )
            page = await self._summaries(keys[:size])

        if query.shelf is Shelf.LOBBY:
            joinable = [game for game in page if not await self._keeps_out(game, person)]
            page, total = joinable, total - len(page) + len(joinable)

        page = [game for game in page if query.only.admits(game, person)]
        people = [seat.player or seat.invited for summary in page for seat in summary.seats]
        names = await self.views.names_of(people, set(opponents_among(page, person)))
        if query.opponent:
            wanted = name_key(query.opponent)
            page = [summary for summary in page if wanted in _opponents(summary, person, names)]
        next_token = keys[size - 1] if len(keys) > size else ""
        found = Page(
            page, next_token, total, names, waiting, await self.hint_marks.among(page), rows
        )
        if query.shelf is Shelf.OVERVIEW and not token:
            invitations = [] if prefix else await self.league_invitations(person)
            needed = sum(bool(row.needs) for row in rows.values()) + len(invitations)
            found = found._replace(needed=needed, league_invitations=invitations)
        return found._replace(boards=await self._boards(page)) if query.boards else found

    async def _with_time_to_accept(self, game: Summary, person: Person) -> Summary:
        """A pairing's game doesn't hold that deadline. Only its league knows it."""
        if game.pairing and game.invites(person):
            with suppress(NoSuchGame, UnreadableLog):
                log = await self.events.load(game.game_id)
                return game._replace(deadline=await self.accept_by(log))
        return game

    async def _boards(self, games: list[Summary]) -> dict[str, Boards]:
        found = {}

        async def read(game: Summary) -> None:
            with suppress(NoSuchGame, UnreadableLog):
                log = await self.events.load(game.game_id)
                found[game.game_id] = boards(log.until(min(game.revision, log.head.revision)))

        await asyncio.gather(*(read(game) for game in games if game.turn or game.ending))
        return found

    async def _inbox(
        self, person: Person, token: str, size: int, prefix: str
    ) -> tuple[list[Summary], list[str], int, int | None]:
        """The page, the sort keys from its start on, the total, and `Page.waiting`.

        The second page keeps the order for the rest. Most callers want only the first, so that
        stores nothing. It drops the order of any earlier listing, which could lack a game.
        """
        if token and not prefix:
            keys, total = await self.inbox_orders.read(person, token, size + 1)
            if total:
                page = await self._summaries(keys[:size])
                return [s for s in page if s.involves(person) and not s.ending], keys, total, None

        games = await self.indexes.open(person, prefix)
        by_key = {_need(summary, person): summary for summary in games}
        keys = sorted(key for key in by_key if key > token)
        if len(keys) > size and not prefix:
            if token:
                await self.inbox_orders.keep(person, by_key)
            else:
                await self.inbox_orders.forget(person)
        waiting = None if token else sum(s.waits_for(person) or _asks(s, person) for s in games)
        return [by_key[key] for key in keys[:size]], keys, len(games), waiting

    async def _keeps_out(self, game: Summary, person: Person) -> bool:
        players = [game.creator, *(seat.player for seat in game.seats)]
        return not game.involves(person) and await self.consent.keeps_out(players, person)

    async def _summaries(self, sort_keys: list[str]) -> list[Summary]:
        return await self.events.summaries([key.rpartition(":")[2] for key in sort_keys])


def _asks(summary: Summary, person: Person) -> bool:
    """For their answer to an invitation or to a takeback."""
    return summary.invites(person) or summary.asks_of(person)


def _need(summary: Summary, person: Person) -> str:
    group = 0 if summary.waits_for(person) else 1 if _asks(summary, person) else 2
    return _sort_key(group, summary)


def _pressing(row: Row) -> str:
    return _sort_key(min(row.needs, default=len(Need) + 1), row.game)


def _sort_key(group: int, summary: Summary) -> str:
    return f"{group:d}:{summary.deadline or _NEVER:014d}:{ended_order(summary)}"


def _opponents(summary: Summary, person: Person, names: Names) -> set[str]:
    """A bot answers to its name both with and without its seat's number."""
    players = [seat.player or seat.invited for seat in summary.seats]
    found = set()
    for player, name in zip(players, seat_names(players, names), strict=True):
        if player != person:
            found |= {name_key(name), name_key(*seat_names([player], names))}
    return found
