"""Blocking a player by name, which also turns down the invitations that they have sent."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from arboretum_server.accounts.blocks import Blocks
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.starting.seating import Seating
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account


@dataclass
class BlockCommands:
    accounts: Accounts
    blocks: Blocks
    indexes: Indexes
    seating: Seating
    blocked: Callable[[Person, Person], Awaitable[None]]
    """Tells the features that the first has blocked the second."""

    async def block(self, person: Person, name: str) -> Account:
        other = await self.accounts.find(name)
        account = await self.blocks.block(person, other)
        for game in await self.indexes.open(person):
            if game.creator == other and game.invites(person) and not game.pairing:
                await self.seating.withdraw(game.game_id, person, only_before_deal=True)
        await self.blocked(person, other)
        return account

    async def unblock(self, person: Person, name: str) -> Account:
        return await self.blocks.unblock(person, await self.accounts.find(name))
