"""`accounts`."""

from typing import Annotated

import typer

from arboretum_server.cli import options
from arboretum_server.cli.moderation import output
from arboretum_server.cli.moderation.running import (
    PAGE,
    Json,
    Limit,
    PageToken,
    moderate,
)
from arboretum_server.moderation.account_listing import AccountSearch, ListedAccount
from arboretum_server.moderation.feature import Moderation
from arboretum_server.moderation.paging import Page
from arboretum_server.notation.times import iso_time
from arboretum_server.notifications import recalled
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account


def accounts(
    search: Annotated[
        str, typer.Argument(metavar="[SEARCH]", help="Part of a name, or a whole mail address.")
    ] = "",
    recent: Annotated[
        bool, typer.Option("--recent", help="Put those who were active last first.")
    ] = False,
    disabled: Annotated[bool, typer.Option("--disabled", help="Only disabled ones.")] = False,
    mail_failed: Annotated[
        bool, typer.Option("--mail-failed", help="Only those whom mail no longer reaches.")
    ] = False,
    limit: Limit = PAGE,
    page_token: PageToken = "",
    data_dir: options.DataDir = None,
    redis: options.RedisUrl = None,
    as_json: Json = False,
) -> None:
    """List accounts, with their activity, games and mail.

    \b
      arboretum-server accounts
      arboretum-server accounts ben
      arboretum-server accounts --recent --limit 10
      arboretum-server accounts --mail-failed

    GAMES counts an account's unfinished games, and AWAITED those that wait for it.
    """
    wanted = AccountSearch(search.strip(), disabled, mail_failed, recent)

    async def read(moderation: Moderation, store: Store) -> tuple[Page[ListedAccount], int]:
        return await moderation.accounts.page(wanted, limit, page_token), store.clock()

    (found, token), now = moderate(redis, data_dir, read)
    if as_json:
        output.say_json([_fields(each, now) for each in found], token)
    else:
        rows = [_row(each, now) for each in found]
        output.table(rows, spare=("REGISTERED", "ADDRESS"), wrapping="NOTES")
    output.end_page(
        found, token, "No account matches." if any(wanted) else "There are no accounts."
    )


def _row(listed: ListedAccount, now: int) -> output.Row:
    account, back = listed.account, _away_until(listed.account, now)
    away = f"away until {output.day(back)}" if back else ""
    return {
        "NAME": account.name,
        "LAST ACTIVE": output.ago(listed.active, now) if listed.active else "unknown",
        "GAMES": str(listed.unfinished),
        "AWAITED": str(listed.awaited),
        "MAIL": listed.mail,
        "ADDRESS": account.mail.to,
        "REGISTERED": output.day(account.registered) if account.registered else "",
        "NOTES": output.listed(["disabled" * account.disabled, "bot" * account.is_bot, away]),
    }


def _fields(listed: ListedAccount, now: int) -> dict[str, object]:
    account = listed.account
    return {
        "id": listed.person.account,
        "name": account.name,
        "lastActive": iso_time(listed.active),
        "registered": iso_time(account.registered),
        "admittedBy": account.admitted_by,
        "disabled": account.disabled,
        "isBot": account.is_bot,
        "awayUntil": iso_time(_away_until(account, now)),
        "mail": listed.mail,
        "address": account.mail.to,
        "mailFailure": str(recalled(account.mail.failure)),
        "unfinishedGames": listed.unfinished,
        "awaitedIn": listed.awaited,
    }


def _away_until(account: Account, now: int) -> int | None:
    return next((away.end for away in account.vacations if away.start <= now < away.end), None)
