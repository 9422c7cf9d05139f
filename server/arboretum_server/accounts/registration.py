"""Making an account, and giving it a name."""

from dataclasses import dataclass
from itertools import count

from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.tokens import hash_of, new_token, require_unused
from arboretum_server.notation.names import read_name
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.policy import Policy
from arboretum_server.refusals import NameTaken
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import spell
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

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

    async def register(self, name: str, token: str, label: str, address: str) -> Person:
        # A repeat comes first, since an account may have a name that is no longer given out.
        login, asked = await self.accounts.holder_of(hash_of(token)), fold_case(name[:100])
        if login and not login.scope:
            registered_so = login.person == self._id_for(hash_of(token), asked)
            if registered_so or login.account.folded_name == asked:
                return login.person
        name = read_name(name)
        folded, first = fold_case(name), new_token(token, label, self.store.clock())
        await require_unused(self.accounts, first.hash)
        await self.rates.spend("registrations", address)
        person = self._id_for(first.hash, folded)
        account = Account(name=name, folded_name=folded, tokens=[first])
        free = await self.accounts.named(folded) in (None, person)
        taken = await self.accounts.create(person, account) if free else name
        if taken:
            raise _name_taken(name, taken)
        return person

    async def register_guest(self, occasion: str, address: str) -> Person:
        """An account with a confirmed address, a suggested name and no token. Safe to repeat."""
        person, attempts = self.guest_id(occasion), count()
        while not (account := await self.accounts.get(person)).claimed and not account.deleted:
            name = account.name or await self.suggest_name(f"{occasion}:{next(attempts)}")
            new = Account(name=name, folded_name=fold_case(name), mail=Account.Route(to=address))
            await self.accounts.create(person, new)
        return person

    def guest_id(self, occasion: str) -> Person:
        return self._id_for("guest", occasion)

    async def suggest_name(self, occasion: str) -> str:
        """One that is free just now, such as Rowan-482."""
        while True:
            number = int.from_bytes(self.store.derive("suggested name", occasion)[:4])
            name = f"{_TREES[number % len(_TREES)]}-{100 + number // len(_TREES) % 9_900}"
            if not await self.accounts.named(fold_case(name)):
                return name
            occasion += "+"

    async def rename(self, person: Person, name: str) -> None:
        if name == (await self.accounts.get(person)).name:
            return
        name = read_name(name)
        if await self.accounts.named(fold_case(name)) not in (None, person):
            raise _name_taken(name, name)
        await self.rates.spend("renames", person.account)
        if taken := await self.accounts.rename(person, name):
            raise _name_taken(name, taken)

    def _id_for(self, *origin: str) -> Person:
        """Derived, so that a repeat arrives at the same id."""
        return Person(spell(self.store.derive("account", *origin)[:16]))


def _name_taken(name: str, taken: str) -> NameTaken:
    alike = f"looks like {quoted(taken)}, which " * (fold_case(taken) != fold_case(name))
    return NameTaken(
        f"The name {quoted(name)} {alike}is taken on this server. Choose another.", name=taken
    )
