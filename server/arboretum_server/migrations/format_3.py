"""The steps to format 3 that concern accounts and indexes."""

from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.records import read_accounts
from arboretum_server.accounts.repository import Accounts
from arboretum_server.maintenance.check import Check
from arboretum_server.moderation.audit import Audit
from arboretum_server.notifications import keys as notice_keys
from arboretum_server.rules.setup import Person
from arboretum_server.serving import SCHEMA
from arboretum_server.store import formats, keys
from arboretum_server.store.data_files import REWRITE
from arboretum_server.store.jobs import Jobs
from arboretum_server.store.redis.scanning import batches, subjects
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

_RETIRED = [keys.PREFIX + name for name in ("listed", "{ratings}:swept", "{ratings}:sweeping")]
"""Keys that format 2 had."""


async def update_accounts(store: Store) -> None:
    """Limited tokens had a list of their own, and push followed the switches of mail.

    A deleted account stayed in the audit log.
    """
    accounts, deleted = Accounts(store.redis), False
    async for some in batches(subjects(store.redis, account_keys.account)):
        for person, account in (await read_accounts(store.redis, map(Person, some))).items():
            deleted |= account.deleted
            if account.limited_tokens_of_format_2:
                await accounts.update(person, _merge_tokens)
            if account.mail.off and not account.HasField("push"):
                await accounts.update(person, _copy_switches)
    if deleted:
        await Audit(store).erase_names_of_deleted()
        await Jobs(store.redis, store.clock).queue(REWRITE)


def _merge_tokens(account: Account) -> None:
    account.tokens.extend(account.limited_tokens_of_format_2)
    del account.limited_tokens_of_format_2[:]


def _copy_switches(account: Account) -> None:
    account.push.off[:] = account.mail.off


async def rebuild_indexes(store: Store) -> None:
    """Servers filled some by themselves, since a server of format 1 wrote none of them.

    Nor did such a server count its games for the ratings. Those of format 2 were folded by other
    rules, and are folded again here. Its results hold the turns that today's rules need.
    """
    redis = store.redis
    if await formats.found_in(redis) == formats.OURS:
        return  # A server that started beside this one has finished, and is using them.
    for key in (*_RETIRED, notice_keys.addresses()):
        await redis.delete(key)
    for kind in (keys.unfinished, keys.finished, keys.attention):
        for partition in keys.PARTITIONS:
            await redis.delete(kind(partition))
    await redis.hdel(keys.pulse(), "indexing", "older")
    await Check(store, SCHEMA, lambda _: None, repair=True).run(lambda *_: None)
