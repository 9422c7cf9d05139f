"""What one player may see of another's results, and the settings that decide it."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.access.games import load_for
from arboretum_server.accounts.blocks import reader_has_blocked
from arboretum_server.accounts.presence import Presence
from arboretum_server.accounts.profiles import shown_about
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notation.names import name_key
from arboretum_server.policy import Policy
from arboretum_server.ratings import keys
from arboretum_server.ratings import stored_pb2 as stored
from arboretum_server.ratings.directory import Directory, Order
from arboretum_server.ratings.hashes import Hashes
from arboretum_server.ratings.outcomes import is_rated
from arboretum_server.ratings.tables import own_totals, pair_of
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.rates import Rates
from arboretum_server.store.stored_pb2 import Account

QUERY = limits.Limit(100, phrase("A search may have at most {most} characters, not {size}."))
_RATING_FIELDS = ("skill", "chart", "thinned", "latest")


class HeadToHead(NamedTuple):
    wins: int
    losses: int
    draws: int


class Profile(NamedTuple):
    """It holds nothing that its viewer may not see."""

    person: Person
    totals: stored.Totals
    rating_hidden: bool
    public: stored.Totals | None = None
    """In one's own profile, what others' is made from."""
    head_to_head: HeadToHead | None = None
    about: str = ""
    online: bool | None = None


@dataclass
class PlayerProfiles:
    events: EventStore
    accounts: Accounts
    hashes: Hashes
    directory: Directory
    presence: Presence
    rates: Rates
    policy: Policy

    async def profile(self, viewer: Person, name: str) -> Profile:
        person = await self.accounts.find(name) if name else viewer
        hidden = await self._hidden(viewer, person)
        about = (
            "" if reader_has_blocked(person) else shown_about(await self.accounts.recent(person))
        )
        online = await self.presence.online(person)
        if person == viewer:
            own = await self.own_profile(person, rating_hidden=hidden)
            return own._replace(about=about, online=online)
        record = stored.Record.FromString(await self.hashes.get(keys.records, person.account))
        totals, against = _shown(record.public, hidden), await self._head_to_head(viewer, person)
        return Profile(person, totals, hidden, head_to_head=against, about=about, online=online)

    async def own_profile(self, person: Person, *, rating_hidden: bool) -> Profile:
        record = stored.Record.FromString(await self.hashes.get(keys.records, person.account))
        own, public = (_shown(each, rating_hidden) for each in (own_totals(record), record.public))
        return Profile(person, own, rating_hidden, public)

    async def players(
        self, viewer: Person, query: str, order: Order | None, size: int, token: str
    ) -> tuple[list[Profile], str]:
        """One page, and the next one's token."""
        QUERY.check(query)
        if text := name_key(query):
            await self.rates.spend("costly", viewer.account)
        if order is None:
            hides = (await self.accounts.recent(viewer)).hides_others_ratings
            order = Order.NAME if hides else Order.RATING
        # A whole name opens its profile anyway, so finding it here tells nothing more.
        named = await self.accounts.called(text) if text else None
        people = [named] if named and not token else []
        room = limits.page_size(self.policy, size) - len(people)
        page = await self.directory.page(order, text, room, token)
        people += [person for person in page.people if person != named]
        accounts = await asyncio.gather(*map(self.accounts.recent, people))
        records = await self.hashes.read(keys.records, [who.account for who in people])
        found = []
        for person, account, record in zip(people, accounts, records, strict=True):
            listed = account.listed and not account.disabled and text in account.folded_name
            if listed or person == named:
                # The list is ordered as others see it, so it hides what they can't see.
                hidden = account.hides_rating or await self._hidden(viewer, person)
                totals = _shown(stored.Record.FromString(record).public, hidden)
                found.append(Profile(person, totals, hidden))
        return found, page.next_token

    async def public_skills(
        self, viewer: Person, people: Sequence[Person]
    ) -> dict[Person, stored.Skill]:
        """Without those that are hidden from the viewer."""
        shown = [person for person in people if not await self._hidden(viewer, person)]
        records = await self.hashes.read(keys.records, [who.account for who in shown])
        skills = (stored.Record.FromString(record).public.skill for record in records)
        return dict(zip(shown, skills, strict=True))

    async def changes(self, viewer: Person, game_id: str) -> list[stored.Change] | None:
        """None if the game's result has yet to be counted."""
        log = await load_for(self.events, viewer, game_id)
        if not (log.game.result and log.game.result.ranks and is_rated(log.game)):
            return []
        changes = stored.Changes.FromString(await self.hashes.get(keys.changes, log.game_id))
        if changes.tag != log.head.tag:
            return None
        own = [change for change in changes.own if person_in(change) == viewer]
        by_seat = {change.seat: change for change in (*changes.public, *own)}
        return [c for c in by_seat.values() if not await self._hidden(viewer, person_in(c))]

    async def change_settings(self, person: Person, settings: Mapping[str, bool]) -> Account:
        """They are named as the account's fields."""

        def edit(account: Account) -> None:
            for field, value in settings.items():
                setattr(account, field, value)

        account = await self.accounts.update(person, edit)
        await self.directory.refresh(person)
        return account

    async def _hidden(self, viewer: Person, person: Person) -> bool:
        mine = await self.accounts.recent(viewer)
        if person == viewer:
            return mine.hides_own_rating
        theirs = await self.accounts.recent(person)
        return mine.hides_others_ratings or theirs.hides_rating or theirs.deleted

    async def _head_to_head(self, viewer: Person, other: Person) -> HeadToHead:
        data = await self.hashes.get(keys.pairs, pair_of(viewer.account, other.account))
        pair = stored.Pair.FromString(data)
        if viewer.account < other.account:
            return HeadToHead(pair.first_ahead, pair.second_ahead, pair.level)
        return HeadToHead(pair.second_ahead, pair.first_ahead, pair.level)


def person_in(change: stored.Change) -> Person:
    return Person(change.accounts[change.seat - 1])


def _shown(totals: stored.Totals, rating_hidden: bool) -> stored.Totals:
    for field in _RATING_FIELDS if rating_hidden else ():
        totals.ClearField(field)  # type: ignore[arg-type]
    return totals
