"""Disabling an account, and deleting one."""

import secrets
from contextlib import suppress

from arboretum_server.notation.text import fold_case
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.usecases import limits, routes, seating
from arboretum_server.usecases.owed import HOOK, MAIL
from arboretum_server.usecases.refusals import InvalidRequest


async def set_disabled(store: Store, person: Person, disabled: bool) -> None:
    def edit(account: Account) -> None:
        account.disabled = disabled

    await store.accounts.update(person, edit)
    await routes.announce_what_waits(store, person, () if disabled else (MAIL, HOOK))


async def delete(store: Store, person: Person, name: str) -> None:
    """The account itself goes last, so that its owner can ask again after a crash."""
    account = await store.accounts.get(person)
    if fold_case(name[:100]) != account.folded_name:
        raise InvalidRequest(f"To delete this account, give its name: {account.name}.")
    for game in await store.shelves.open(person):
        await store.talk.set_notes(game.game_id, person, "")
        for number, seat in enumerate(game.seats, 1):
            if person in (seat.player, seat.invited):
                with suppress(Refusal):  # it has ended, or the seat was left before
                    await seating.resign(
                        store, person, game.game_id, secrets.token_bytes(12), number
                    )
    orders = [""]
    while orders := (
        await store.shelves.ended(person, orders[-1], limits.DEFAULT_PAGE_SIZE, imported=False)
    )[0]:
        for order in orders:
            await store.talk.set_notes(order.partition(":")[2], person, "")
    await store.accounts.erase(person)
