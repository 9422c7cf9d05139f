"""Which accounts a league's settings let in: no bot where it is rated, and no person among bots."""

from arboretum_server.accounts.blocks import has_blocked
from arboretum_server.accounts.repository import Accounts
from arboretum_server.leagues.rules.settings import Settings
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account


def suits(account: Account, settings: Settings) -> bool:
    return not (settings.rated if account.is_bot else settings.bots_only)


async def may_return(
    accounts: Accounts, player: Person, organiser: Person, settings: Settings
) -> bool:
    """Whether they could join a next season, and no block is in the way."""
    account = await accounts.get(player)
    blocked = has_blocked(account, organiser) or has_blocked(await accounts.get(organiser), player)
    return suits(account, settings) and not (account.disabled or account.deleted or blocked)
