"""Listing and searching games. It reads only summaries, which hold no hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from redis.asyncio import Redis

from arboretum.text.language import phrase
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import keys as game_keys
from arboretum_server.moderation import paging
from arboretum_server.moderation.paging import Page, Position
from arboretum_server.moderation.people import read_names
from arboretum_server.notation.names import Names, name_key, seat_names
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.results import Ending
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import read_id_prefix
from arboretum_server.store.games.summaries import Summary

SHORTEST_PREFIX = 4
"""So that a slip of the finger is unlikely to name another game."""
_AT_ONCE = 200
_LISTS = (keys.unfinished, keys.finished)


class ListedGame(NamedTuple):
    summary: Summary
    players: list[str]
    """By seat: who has it or is invited to it, or else "(free)" or "(guest)"."""
    waiting_for: list[str]


class Matches(NamedTuple):
    """The games that a search may mean."""

    by_id: set[str]
    player: Person | None
    of_player: set[str]
    """It may hold games that they have left before the deal."""

    @property
    def ids(self) -> set[str]:
        return self.by_id | self.of_player

    def include(self, game: Summary) -> bool:
        return game.game_id in self.by_id or bool(self.player and game.involves(self.player))


@dataclass
class GameListing:
    redis: Redis
    events: EventStore
    accounts: Accounts

    async def page(self, text: str, ended: bool | None, size: int, token: str) -> Page[ListedGame]:
        """Those whose last turn is newest come first.

        `text` is a player's name, or the start of an id.
        """
        after = paging.read_position("game", token)
        kinds = _LISTS if ended is None else [_LISTS[ended]]
        matches = await self.matches(text) if text else None

        async def read(places: list[Position]) -> dict[Position, Summary]:
            games = {g.game_id: g for g in await self.events.summaries([p.id for p in places])}
            return {
                place: game
                for place in places
                if (game := games.get(place.id))
                and ended in (None, game.ending is not None)
                and (not matches or matches.include(game))
            }

        if matches:
            places = await paging.positions_of(self.redis, kinds, matches.ids)
            batches = paging.in_batches(paging.before(places, after), size + 1)
        else:
            batches = paging.newest_first(self.redis, kinds, after, size + 1)
        found = await paging.page_of("game", batches, read, size)
        return Page(await self.named(found.items), found.next_token)

    async def one(self, game_id: str) -> ListedGame | None:
        """None if it is gone, or can't be read."""
        return next(iter(await self.named(await self.events.summaries([game_id]))), None)

    async def named(self, games: Sequence[Summary]) -> list[ListedGame]:
        people = (seat.player or seat.invited for game in games for seat in game.seats)
        names = await read_names(self.redis, people)
        return [_listed(game, names) for game in games]

    async def matches(self, text: str) -> Matches:
        player = await self.accounts.named(name_key(text))
        theirs = await self._ids_of(player) if player else set()
        return Matches(await self._ids_from(text), player, theirs)

    async def rated_of(self, player: Person) -> list[ListedGame]:
        """Their rated games that have a result or are being played, oldest first."""
        ids, games = list(await self._ids_of(player)), list[Summary]()
        for start in range(0, len(ids), _AT_ONCE):
            games += [
                game
                for game in await self.events.summaries(ids[start : start + _AT_ONCE])
                if game.rated
                and (game.turn or game.ending not in (None, Ending.CANCELLED))
                and any(seat.player == player for seat in game.seats)
            ]
        return await self.named(sorted(games, key=lambda game: (game.time, game.game_id)))

    async def _ids_of(self, player: Person) -> set[str]:
        # In this order, a game that is being filed away is found at least once.
        members = [
            *await self.redis.smembers(game_keys.open_games(player.account)),
            *await self.redis.zrange(game_keys.ended_games(player.account), 0, -1),
        ]
        return {member.decode().rpartition(":")[2] for member in cast(list[bytes], members)}

    async def exists(self, text: str) -> bool:
        game_id = read_id_prefix(text.strip())
        return bool(game_id and await self.events.exists(game_id))

    async def whole_id(self, text: str) -> str:
        """Of the one game whose id begins so."""
        prefix = read_id_prefix(text.strip())
        if prefix and await self.exists(prefix):
            return prefix
        if prefix is not None and len(prefix) < SHORTEST_PREFIX:
            raise InvalidRequest(
                phrase(
                    "Give at least {shortest_prefix} characters of the game's id.",
                    shortest_prefix=SHORTEST_PREFIX,
                )
            )
        return the_only(
            await self._ids_from(text),
            text,
            NoSuchGame(
                phrase(
                    "No game's id begins with {text}. To list them: arboretum-server games",
                    text=quoted(text),
                )
            ),
        )

    async def _ids_from(self, text: str) -> set[str]:
        prefix = read_id_prefix(text.strip()) or ""
        if len(prefix) < SHORTEST_PREFIX:
            return set()
        lists = [kind(partition) for kind in _LISTS for partition in keys.PARTITIONS]
        return await paging.members_like(self.redis, lists, f"{prefix}*")


def the_only(ids: Iterable[str], text: str, missing: Refusal) -> str:
    if not (found := sorted(ids)):
        raise missing
    if found[1:]:
        some = ", ".join(found[:10]) + ", ..." * bool(found[10:])
        raise InvalidRequest(
            phrase("Several ids begin with {text}: {some}.", text=quoted(text), some=some)
        )
    return found[0]


def _listed(game: Summary, names: Names) -> ListedGame:
    named = seat_names([seat.player or seat.invited for seat in game.seats], names)
    seats = list(zip(named, game.seats, strict=True))
    players = [name or ("(guest)" if seat.guest else "(free)") for name, seat in seats]
    if game.turn:
        mover = game.turn.seat - 1
        waiting = [f"{players[mover]}'s bot" if game.seats[mover].left else players[mover]]
    else:
        waiting = [name for name, seat in zip(players, game.seats, strict=True) if not seat.player]
    return ListedGame(game, players, [] if game.ending else list(dict.fromkeys(waiting)))
