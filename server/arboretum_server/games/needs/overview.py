"""A player's games with what each needs of them, the most pressing first."""

import asyncio
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from arboretum_server import limits
from arboretum_server.access.games import is_listed_player
from arboretum_server.accounts.blocks import has_blocked
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.needs.seen import SeenMarks
from arboretum_server.rules.events import Planted
from arboretum_server.rules.results import Ending
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.summaries import Summary
from arboretum_server.store.stored_pb2 import Account

ENDED_GAMES = 20
"""In how many of a player's latest ended games a result or a message can still be news."""


class Need(IntEnum):
    """The most pressing first."""

    TURN = auto()
    INVITATION = auto()
    TAKEBACK = auto()
    CALL_OFF = auto()
    OVERDUE = auto()
    RESULT = auto()
    CHAT = auto()


class Row(NamedTuple):
    game: Summary
    needs: tuple[Need, ...]
    unread: int


class LeagueInvitation(NamedTuple):
    league_id: str
    name: str


@dataclass
class Overviews:
    indexes: Indexes
    marks: SeenMarks
    accounts: Accounts

    async def rows(self, person: Person, id_prefix: str = "") -> list[Row]:
        """Every unfinished game, and the ended ones that hold something unseen, in no order."""
        games = await self.indexes.open(person, id_prefix)
        ended = await self.indexes.latest_ended(person, ENDED_GAMES)
        games += [game for game in ended if game.game_id.startswith(id_prefix)]
        # A game that ends between the two reads is in both, and the later one holds.
        latest = {game.game_id: game for game in games}.values()
        account = await self.accounts.recent(person)
        rows = await asyncio.gather(*(self._row(game, person, account) for game in latest))
        return [row for row in rows if row.needs or not row.game.ending]

    async def catch_up(self, person: Person) -> None:
        """Marks everything so far as seen."""
        games = await self.indexes.open(person)
        for game in games + await self.indexes.latest_ended(person, ENDED_GAMES):
            every = limits.CHAT_BEFORE_DEAL + limits.CHAT_MESSAGES
            await self.marks.mark(game.game_id, person, every, game.ending is not None)

    async def _row(self, game: Summary, person: Person, account: Account) -> Row:
        if not is_listed_player(game, person):
            return Row(game, (), 0)
        seen = await self.marks.get(game.game_id, person)
        unread = sum(not has_blocked(account, author) for author in seen.later_authors)
        playing = _seats_played(game, person)
        holds = {
            Need.TURN: game.waits_for(person),
            Need.INVITATION: game.invites(person),
            Need.TAKEBACK: game.asks_of(person),
            Need.CALL_OFF: playing and game.call_off and playing.isdisjoint(game.call_off),
            Need.OVERDUE: playing and game.overdue and not game.waits_for(person),
            Need.RESULT: not seen.result and _result_is_news(game, person),
            Need.CHAT: unread,
        }
        return Row(game, tuple(need for need in Need if holds[need]), unread)


def _seats_played(game: Summary, person: Person) -> set[int]:
    seats = enumerate(game.seats if game.turn else (), 1)
    return {number for number, seat in seats if seat.player == person and not seat.left}


def _result_is_news(game: Summary, person: Person) -> bool:
    """Not to somebody who never sat down, who resigned, or whose own move brought the scores."""
    if not game.ending:
        return False
    planted = game.last_move[0] if game.ending is Ending.SCORED and game.last_move else None
    if isinstance(planted, Planted):
        last = game.seats[planted.seat - 1]
        if last.player == person and not last.left:
            return False
    return any(seat.player == person and (seat.timed_out or not seat.left) for seat in game.seats)
