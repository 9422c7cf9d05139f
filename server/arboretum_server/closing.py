"""Disabling an account, and deleting one."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from arboretum.text.language import phrase
from arboretum_server.accounts.names.claims import CUT_SHORT_AFTER
from arboretum_server.base import Base
from arboretum_server.games import CLOCK, Games
from arboretum_server.notation.names import name_key
from arboretum_server.notifications import CHANNELS, Notifications
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person
from arboretum_server.store.data_files import REWRITE, REWRITE_DELAY
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.jobs import Done, Job
from arboretum_server.store.stored_pb2 import Account

ERASE = "erase"
"""The kind of job that finishes a deletion which was cut short."""


class AccountData(Protocol):
    """What a feature above this module holds of an account. Each call must be safe to repeat."""

    async def disable(self, person: Person) -> None: ...

    async def delete(self, person: Person) -> None: ...

    async def download(self, person: Person) -> Mapping[str, object]:
        """Sections of the player's download, by name, as JSON can write them."""


@dataclass
class AccountClosures:
    base: Base
    games: Games
    notices: Notifications
    others: Callable[[], Sequence[AccountData]]

    async def set_disabled(self, person: Person, disabled: bool) -> None:
        def edit(account: Account) -> None:
            account.disabled = disabled

        await self.base.accounts.update(person, edit)
        if not disabled:
            await self.notices.channels.announce_what_waits(person, CHANNELS)
            return
        for other in self.others():
            await other.disable(person)
        for game in await self.games.indexes.open(person):
            if not game.turn:
                await self.games.seating.withdraw(game.game_id, person, only_before_deal=True)
            await self.base.jobs.queue(Job(CLOCK, game.game_id))

    async def delete(self, person: Person, name: str) -> None:
        account = await self.base.accounts.get(person)
        if name_key(name) != account.folded_name:
            raise InvalidRequest(
                phrase("To delete this account, give its name: {name}.", name=account.name),
                field="name",
            )
        await asyncio.shield(self._delete(person))  # It goes on if the caller stops waiting.

    async def do_job(self, job: Job) -> Done:
        await self._erase(Person(job.subject))
        await self.base.jobs.queue(REWRITE)  # The start that was to bring it forward may be past.
        return Done()

    async def rewrite_if_deleted(self, person: Person) -> None:
        """Also after a change of name that lost to the deletion, and wrote the name again."""
        if (await self.base.accounts.get(person)).deleted:
            await self.base.jobs.queue(REWRITE, delay=REWRITE_DELAY)

    async def rewrite_at_start(self) -> None:
        with suppress(StoreUnavailable):
            if await self.base.jobs.is_queued(REWRITE):
                await self.base.jobs.queue(REWRITE)

    async def _delete(self, person: Person) -> None:
        job = Job(ERASE, person.account)
        await self.base.jobs.queue(job, delay=CUT_SHORT_AFTER)
        await self._erase(person)
        await self.base.jobs.cancel(job)

    async def _erase(self, person: Person) -> None:
        """The account itself goes last, since a repeat needs its name and address.

        The mark comes first: see `Deletions.unless_deleted`.
        """
        await self.base.deletions.begin(person)
        for other in self.others():
            await other.delete(person)
        for game in await self.games.indexes.open(person):
            await self.games.seating.withdraw(game.game_id, person)
        await self.games.records.remove_imports(person)
        await self.games.chat_store.remove_notes(person)
        await self.games.seen_marks.remove_all(person)
        account = await self.base.accounts.get(person)
        await self.notices.directory.remove(person, account.mail.to)
        await self.base.activity.forget_uses(account.tokens)
        await self.games.replay_links.remove_all(person)
        await self.base.registration.claims.erase(person)
        await self.games.inbox_orders.forget(person)
        await self.base.presence.forget(person)
        await self.base.deletions.finish(person)
