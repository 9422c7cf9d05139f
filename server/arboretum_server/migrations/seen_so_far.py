"""Format 2 didn't record what a player had seen, so all that they had then counts as seen."""

from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.records import read_accounts
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import Indexes, Overviews, SeenMarks
from arboretum_server.rules.setup import Person
from arboretum_server.store import formats
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.redis.scanning import batches, subjects, together
from arboretum_server.store.store import Store


async def mark_all_as_seen(store: Store) -> None:
    """It reads each account's lists of games, so it comes after they are rebuilt."""
    redis = store.redis
    overviews = Overviews(Indexes(redis, EventStore(redis)), SeenMarks(redis), Accounts(redis))
    async for some in batches(subjects(redis, account_keys.account)):
        if await formats.found_in(redis) == formats.OURS:
            return  # A server that started beside this one has finished, and players are back.
        accounts = await read_accounts(redis, map(Person, some))
        await together(
            overviews.catch_up, [who for who, its in accounts.items() if not its.deleted]
        )
