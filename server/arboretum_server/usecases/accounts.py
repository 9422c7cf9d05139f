"""Registering, and finding out who is calling."""

import hashlib
import re
from collections.abc import Iterable

from arboretum_server.notation.names import Names, read_name
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.rules.setup import Person, Player
from arboretum_server.store.store import Store
from arboretum_server.usecases.ids import new_account_id
from arboretum_server.usecases.refusals import (
    InvalidRequest,
    NameTaken,
    NoSuchAccount,
    NotLoggedIn,
    TokenInUse,
)

_TOKEN = re.compile(r"[A-Za-z0-9._~+/=-]{22,128}")


async def register(store: Store, name: str, token: str) -> Person:
    name = read_name(name)
    if not _TOKEN.fullmatch(token):
        raise InvalidRequest(
            "A token is 22 to 128 letters, digits or any of -._~+/=, made from random bits."
        )
    folded, token_hash = fold_case(name), _hash(token)
    owner = await store.accounts.named(folded)
    if holder := await store.accounts.holder_of(token_hash):
        if holder != owner:
            raise TokenInUse("This token belongs to an account with another name. Make a new one.")
        return holder
    person = Person(new_account_id(store, token_hash, folded))
    if owner not in (None, person) or not await store.accounts.create(
        person, name, folded, token_hash
    ):
        raise NameTaken(f"The name {quoted(name)} is taken on this server. Choose another.")
    return person


async def authenticate(store: Store, token: str | None) -> Person:
    if not token:
        raise NotLoggedIn('This call needs a token, sent as "authorization: Bearer TOKEN".')
    person = await store.accounts.holder_of(_hash(token))
    if person is None:
        raise NotLoggedIn("This server doesn't know your token. Check it, or register.")
    return person


async def find(store: Store, name: str) -> Person:
    person = await store.accounts.named(fold_case(name[:100]))
    if person is None:
        raise NoSuchAccount(f"Nobody called {quoted(name)} has registered on this server.")
    return person


async def names_of(store: Store, players: Iterable[Player | None]) -> Names:
    people = {player for player in players if isinstance(player, Person)}
    return {person: await store.accounts.name_of(person) or "(unknown)" for person in people}


def _hash(token: str) -> str:
    # A token is random, not a password, so a fast hash without salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
