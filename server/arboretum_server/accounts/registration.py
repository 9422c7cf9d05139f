"""Making an account, if the server admits it, and giving it a name."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from arboretum.text.language import phrase
from arboretum_server.accounts.admissions import Admissions, Permit
from arboretum_server.accounts.names.claims import NameClaims
from arboretum_server.accounts.names.held import HeldNames
from arboretum_server.accounts.registration_codes import RegistrationCodes
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.tokens import hash_of, new_token, require_unused
from arboretum_server.notation.names import read_name
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.notation.times import length
from arboretum_server.policy import Policy, RegistrationMode
from arboretum_server.refusals import NameTaken, RegistrationClosed, WrongCode
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import spell
from arboretum_server.store.jobs import Jobs
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

Invited = Callable[[], Awaitable[Permit]]
"""Reads an invitation to a game. It is called only where members may invite."""

_TREES = (
    "Alder", "Aspen", "Birch", "Cedar", "Elm", "Hazel", "Holly", "Juniper",
    "Larch", "Laurel", "Linden", "Olive", "Pine", "Rowan", "Walnut", "Yew",
)  # fmt: skip
"""None is a species of the game, so that a name never reads as part of a move."""


@dataclass
class Registration:
    store: Store
    accounts: Accounts
    rates: Rates
    policy: Policy

    def __post_init__(self) -> None:
        self.admissions = Admissions(self.store.redis, self.store.clock)
        self.codes = RegistrationCodes(self.store, self.admissions)
        self.held_names = HeldNames(self.store, self.accounts, self.policy)
        self.claims = NameClaims(self.accounts, Jobs(self.store.redis, self.store.clock))

    async def register(
        self,
        name: str,
        token: str,
        label: str,
        address: str,
        code: str = "",
        invited: Invited | None = None,
    ) -> Person:
        # A repeat comes first, since an account may have a name that is no longer given out, and
        # the server may have closed since.
        login, asked = await self.accounts.holder_of(hash_of(token)), fold_case(name[:100])
        if login and not login.scope:
            registered_so = login.person == self._id_for(hash_of(token), asked)
            if registered_so or login.account.folded_name == asked:
                return login.person
        permit = await self._permit(invited, code, address)
        name = read_name(name)
        folded, first = fold_case(name), new_token(token, label, self.store.clock())
        person = self._id_for(first.hash, folded)
        if permit:
            await self.admissions.require_room(permit, person)
        await require_unused(self.accounts, first.hash, by=person)
        await self.rates.spend("registrations", address)
        await self._require_free(name, person)
        await self._create(person, Account(name=name, tokens=[first]), permit)
        return person

    async def register_guest(
        self, occasion: str, address: str, invited: Invited, zone: str = ""
    ) -> Person:
        """An account with a confirmed address, a suggested name and no token. Safe to repeat."""
        person, attempts = self.guest_id(occasion), count()
        while not (account := await self.accounts.get(person)).claimed and not account.deleted:
            permit = await self._permit(invited)
            name = account.name or await self.suggest_name(f"{occasion}:{next(attempts)}")
            with suppress(NameTaken):
                await self._create(
                    person,
                    Account(name=name, time_zone=zone, mail=Account.Route(to=address)),
                    permit,
                )
        return person

    async def require_admits(self, invited: Invited) -> None:
        """Refuses if a newcomer who had only this invitation would be refused."""
        if permit := await self._permit(invited):
            await self.admissions.require_room(permit)

    async def require_code(self, code: str, address: str) -> None:
        """Refuses if a newcomer who had only this code would be refused."""
        if permit := await self._permit(None, code, address):
            await self.admissions.require_room(permit)

    async def _permit(
        self, invited: Invited | None, code: str = "", address: str = ""
    ) -> Permit | None:
        """None where none is needed."""
        mode = self.policy.registration
        if mode is RegistrationMode.OPEN:
            return None
        if code.strip():
            if permit := await self.codes.permit(code):
                # Or whoever had run out of guesses could still tell a right one.
                await self.rates.require_left("wrong-codes", address)
                return permit
            await self.rates.spend("wrong-codes", address)
            raise WrongCode(
                phrase(
                    "That isn't a registration code of this server's. Check it, or ask for a new "
                    "one."
                )
            )
        if mode is RegistrationMode.INVITE and invited:
            raise RegistrationClosed(
                phrase(
                    "This server admits new players only with a code from whoever runs it. An "
                    "invitation to a game isn't enough."
                )
            )
        if mode is RegistrationMode.INVITE:
            raise RegistrationClosed(
                phrase("This server admits new players only with a code from whoever runs it.")
            )
        if invited is None:
            raise RegistrationClosed(
                phrase(
                    "This server admits new players only with a member's invitation to a game, or "
                    "with a code from whoever runs it."
                )
            )
        return await invited()

    async def _create(self, person: Person, account: Account, permit: Permit | None) -> None:
        """The use is spent last, when nothing else can refuse the account."""

        async def confirm(_: str) -> None:
            await self._require_free(account.name, person)
            if permit:
                await self.admissions.spend(permit, person)

        account.folded_name, account.registered = fold_case(account.name), self.store.clock()
        account.admitted_by = permit.admitted_by if permit else ""
        # A caller who hangs up mustn't leave a use spent on an account that is half made.
        if taken := await asyncio.shield(self.claims.create(person, account, confirm)):
            raise _name_taken(account.name, taken)

    def guest_id(self, occasion: str) -> Person:
        return self._id_for("guest", occasion)

    async def suggest_name(self, occasion: str) -> str:
        """One that is free just now, such as Rowan-482."""
        while True:
            number = int.from_bytes(self.store.derive("suggested name", occasion)[:4])
            name = f"{_TREES[number % len(_TREES)]}-{100 + number // len(_TREES) % 9_900}"
            taken = await self.accounts.named(fold_case(name))
            if not taken and not await self.held_names.held_until(name):
                return name
            occasion += "+"

    async def rename(self, person: Person, name: str, *, by_operator: bool = False) -> None:
        """The operator's change counts against no rate, and the player can't take the name back.

        Each change holds one name, so the rate also bounds how many one account keeps from others.
        """
        old = (await self.accounts.get(person)).name
        if name == old:
            return
        name = read_name(name)
        await self._require_free(name, person, old)
        if not by_operator:
            await self.rates.require_left("renames", person.account)

        async def confirm(old: str) -> None:
            await self._require_free(name, person, old)
            if not by_operator:
                await self.rates.spend("renames", person.account)
            await self.held_names.hold(old, None if by_operator else person, keeping=name)

        if taken := await asyncio.shield(self.claims.rename(person, name, confirm)):
            raise _name_taken(name, taken)

    async def _require_free(self, name: str, person: Person, has: str = "") -> None:
        """Before a name is reserved, and again after, since it may have been given up between."""
        if await self.accounts.called(fold_case(name)) not in (None, person):
            raise _name_taken(name, name)
        if until := await self.held_names.held_until(name, person, has):
            raise NameTaken(
                phrase(
                    "The name {name}, or one that looks like it, was given up lately, and is free "
                    "again in {time}. Choose another.",
                    name=quoted(name),
                    time=length(until - self.store.clock()),
                ),
                name=name,
            )

    def _id_for(self, *origin: str) -> Person:
        """Derived, so that a repeat arrives at the same id."""
        return Person(spell(self.store.derive("account", *origin)[:16]))


def _name_taken(name: str, taken: str) -> NameTaken:
    if fold_case(taken) == fold_case(name):
        why = phrase("The name {name} is taken on this server. Choose another.", name=quoted(name))
    else:
        why = phrase(
            "The name {name} looks like {taken}, which is taken on this server. Choose another.",
            name=quoted(name),
            taken=quoted(taken),
        )
    return NameTaken(why, name=taken)
