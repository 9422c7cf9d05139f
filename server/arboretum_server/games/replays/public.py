"""The server's public finished games as records, in which whoever isn't listed is anonymous."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from arboretum.record.model import Record
from arboretum.record.writing import write
from arboretum.text.language import phrase
from arboretum_server.accounts.authentication import Authentication, Caller
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.replays.public_order import Bookmark, PublicOrder
from arboretum_server.games.watch import Watchers
from arboretum_server.notation.exporting import record_of
from arboretum_server.notation.names import Profile, name_key, seat_names
from arboretum_server.notation.text import quoted
from arboretum_server.policy import SECOND, Policy
from arboretum_server.refusals import NoSuchAccount
from arboretum_server.rules.results import Ending
from arboretum_server.rules.setup import Bot, Origin, Person, Player
from arboretum_server.rules.sight import Hindsight, see
from arboretum_server.store.errors import NoSuchGame, RateLimited, UnreadableLog
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.summaries import Summary, summarise
from arboretum_server.store.rates import Rates
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.players import BOT_LEVELS

ANONYMOUS = "(anonymous)"
"""No account can have this name."""
_A_CALL, _A_RECORD, _A_STEP = 200, 40, 1
"""What counts as one costly call, and how much of that a record and any other step use up."""
_BOTS = {f"{level}-bot": Bot(level) for level in BOT_LEVELS}


class PublicFilter(NamedTuple):
    player: str
    players: int
    times: range
    """Whole days, since a finer filter would tell when an anonymous game ended."""


class PublicRecord(NamedTuple):
    text: str
    """Empty if this only says how far the search has come."""
    resume_token: str


@dataclass
class PublicGames:
    order: PublicOrder
    events: EventStore
    """One with no cache, so that an export pushes no running game out of the server's."""
    accounts: Accounts
    authentication: Authentication
    watchers: Watchers
    rates: Rates
    policy: Policy

    async def export(
        self, caller: Caller, wanted: PublicFilter, token: str
    ) -> AsyncGenerator[PublicRecord, None]:
        """It reads on only as it is read, so nothing queues up behind a slow reader."""
        await self.rates.spend("costly", caller.person.account)
        player = await self._listed_player(wanted.player) if wanted.player else None
        # The last day isn't among these, so that a later export can go on to a later one.
        who = player.account if isinstance(player, Person) else name_key(wanted.player)
        filters = f"{who} {wanted.players} {wanted.times.start}"
        at = self.order.read_token(token, filters) if token else Bookmark.at(wanted.times.start)
        heartbeat, last_sent = self.policy.heartbeat / SECOND, time.monotonic()
        with self.watchers.counted(caller.person):
            async with aclosing(self._search(caller, player, wanted, at)) as steps:
                async for text, at in steps:
                    if text or time.monotonic() - last_sent >= heartbeat:
                        yield PublicRecord(text, self.order.token(at, filters))
                        last_sent = time.monotonic()
        yield PublicRecord("", self.order.token(at, filters))

    async def _search(
        self, caller: Caller, player: Player | None, wanted: PublicFilter, at: Bookmark
    ) -> AsyncGenerator[tuple[str, Bookmark], None]:
        """Each step is short, and gives a record or nothing."""
        owed = 0
        async with aclosing(self.order.after(at, wanted.times.stop)) as games:
            async for game, at_game in games:
                fits = game and _fits(game, player, wanted)
                text = await self._record(game, player, wanted) if game and fits else ""
                # At every step, so that when it fails tells nothing of the player's games.
                if isinstance(player, Person):
                    await self._require_listed(player, wanted.player)
                yield text, at_game
                owed += _A_RECORD if fits else _A_STEP
                while owed >= _A_CALL:
                    self.watchers.require_running()
                    await self.authentication.by_hash(caller.token_hash)
                    try:
                        await self.rates.spend_spare("costly", caller.person.account)
                        owed -= _A_CALL
                    except RateLimited as refusal:
                        await asyncio.sleep(min(refusal.wait, self.policy.heartbeat / 2) / SECOND)
                        yield "", at_game

    async def _listed_player(self, name: str) -> Player:
        if bot := _BOTS.get(name_key(name)):
            return bot
        person = await self.accounts.called(name_key(name))
        return await self._require_listed(person, name)

    async def _require_listed(self, person: Person | None, name: str) -> Person:
        if person and _is_listed(await self.accounts.recent(person)):
            return person
        raise NoSuchAccount(
            phrase(
                "No listed player is called {name}. Public games can be picked only by a player "
                "who has asked to be listed.",
                name=quoted(name),
            ),
            name=name,
        )

    async def _record(self, game: Summary, player: Player | None, wanted: PublicFilter) -> str:
        """Empty if the log, or an account as it is now, says that the game doesn't belong."""
        with suppress(NoSuchGame, UnreadableLog):
            log = await self.events.load(game.game_id)
            accounts = {who: await self.accounts.recent(who) for who in log.game.people}
            unlisted = [who for who, account in accounts.items() if not _is_listed(account)]
            if _fits(summarise(log), player, wanted) and player not in unlisted:
                profiles = {who: Profile(account.name) for who, account in accounts.items()}
                profiles |= dict.fromkeys(unlisted, Profile(ANONYMOUS))
                names = seat_names(log.game.players, profiles)
                seen = [(entry.time, see(entry.event, Hindsight.OPEN)) for entry in log.entries]
                record = record_of(log.game_id, see(log.game, Hindsight.OPEN), seen, names)
                return write(_untraceable(record) if unlisted else record)
        return ""


def _is_listed(account: Account) -> bool:
    return account.listed and not (account.disabled or account.deleted)


def _fits(game: Summary, player: Player | None, wanted: PublicFilter) -> bool:
    return (
        game.ending in (Ending.SCORED, Ending.FORFEITED)
        and game.origin is Origin.FAIR
        and not game.private
        and game.time in wanted.times
        and wanted.players in (0, len(game.seats))
        and (player is None or any(seat.player == player for seat in game.seats))
    )


def _untraceable(record: Record) -> Record:
    """Without what would lead to a name.

    The id opens the replay. A client may send the same random value in every game, and without the
    values a seed proves nothing. Two dates that differ would show a game played around midnight.
    """
    return replace(
        record,
        game_id="",
        started=None,
        dates_only=True,
        origin="",
        seed=b"",
        seed_hash=b"",
        values={},
    )
