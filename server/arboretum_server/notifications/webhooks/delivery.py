"""An account's webhook: setting it, posting notices to it, and the record of how that went."""

from dataclasses import dataclass
from datetime import UTC, datetime

from arboretum.text.language import tr
from arboretum_server import limits
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import ClockPauses
from arboretum_server.links import Links
from arboretum_server.notifications import wording
from arboretum_server.notifications.channels import Channels, note_outcome
from arboretum_server.notifications.failures import DeliveryError, TryLater
from arboretum_server.notifications.notices import HOOK, Kind, Notice
from arboretum_server.notifications.webhooks.client import (
    Webhooks,
    guess_style,
    read_url,
)
from arboretum_server.notifications.webhooks.payloads import Hook, Post, Style, make_secret
from arboretum_server.policy import SECOND
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.log import Log
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.updates import Views

_SIGNED_POSTS_WAIT = 10 * SECOND
"""So that the reply with the secret reaches a webhook's owner before anything signed with it."""


@dataclass
class WebhookChannel:
    store: Store
    client: Webhooks
    accounts: Accounts
    rates: Rates
    channels: Channels
    views: Views
    pauses: ClockPauses
    links: Links

    def hook_of(self, person: Person, account: Account) -> Hook:
        secret = make_secret(self.store.derive("webhook", person.account, account.hook.to))
        return Hook(account.hook.to, Style[account.hook.style], secret)

    async def set_webhook(self, person: Person, text: str, style: Style | None) -> Account:
        limits.WEBHOOK_URL.check(text)
        url = ""
        if text:
            await self.rates.spend("costly", person.account)
            try:
                await self.client.check(url := read_url(text))
            except (ValueError, DeliveryError) as error:
                raise InvalidRequest(error.args[0], field="url") from None

        def edit(account: Account) -> None:
            account.hook.CopyFrom(Account.Route(to=url, off=account.hook.off))
            if url:
                hook, now = account.hook, self.store.clock()
                hook.style, hook.set_at = (style or guess_style(url)).name, now
                if hook.style == Style.JSON.name:
                    hook.paused_until = now + _SIGNED_POSTS_WAIT

        was_failing = bool((await self.accounts.get(person)).hook.last_error)
        account = await self.accounts.update(person, edit)
        # A notice that was given up on counts as told.
        await self.channels.announce_what_waits(person, [HOOK], again=was_failing)
        return account

    async def send_notice(self, log: Log, person: Person, account: Account, notice: Notice) -> None:
        """It is written from a spectator's view, since others may read where it arrives."""
        seen = (await self.views.update(log, None)).with_timer(
            await self.pauses.timer_for(log, person)
        )
        game, timer = seen.view.game, seen.view.game.timer
        mine = seen._replace(view=seen.view._replace(seat=notice.seat))
        when = wording.deadline(mine, account.time_zone, self.store.clock())
        text = f"{account.name}: {wording.headline(seen, notice.kind, notice.seat)} {when}".strip()
        if notice.kind is Kind.INVITATION:
            text = " ".join([text, *wording.settings(game)])
        played, url = wording.played(seen, notice.seat), self.links.game(log.game_id)
        text = "\n".join([" ".join([text, tr("Game {id}.", id=log.game_id)]), *played])
        data = {
            "gameId": log.game_id,
            "revision": notice.cause.revision,
            "seat": notice.seat,
            "players": wording.names_by_seat(seen),
            "turn": game.turn.number if game.turn else None,
            "deadline": iso_time(timer.deadline) if timer and timer.deadline else None,
            "ranks": list(game.result.ranks) if game.result else [],
            "totals": [score.total for score in game.result.scores] if game.result else [],
            "played": played,
            "url": url or None,
            "text": text,
        }
        body = {
            "type": f"game.{notice.kind}",
            "timestamp": iso_time(notice.cause.time),
            "data": data,
        }
        message_id = notice.key(log.game_id, person).replace(".", "_")
        await self.deliver(person, account, Post(message_id, text, url, body))

    async def deliver(self, person: Person, account: Account, post: Post) -> None:
        hook = account.hook

        async def record(failure: TryLater | None) -> None:
            def edit(stored: Account) -> None:
                if (stored.hook.to, stored.hook.set_at) == (hook.to, hook.set_at):
                    note_outcome(stored.hook, failure, self.store.clock())

            await self.accounts.update(person, edit)

        try:
            await self.client.deliver(self.hook_of(person, account), post)
        except TryLater as failure:
            await record(failure)
            raise
        if hook.last_error:
            await record(None)


def iso_time(time: int) -> str:
    return datetime.fromtimestamp(time // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
