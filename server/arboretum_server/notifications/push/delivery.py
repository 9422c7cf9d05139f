"""Subscribing a device, and pushing notices to an account's devices."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.accounts.authentication import Caller
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications import wording
from arboretum_server.notifications.channels import note_outcome, paused_until, subscriptions
from arboretum_server.notifications.failures import (
    DeliveryError,
    Rejected,
    TryLater,
    recalled,
    to_store,
)
from arboretum_server.notifications.notices import Notice
from arboretum_server.notifications.push import services
from arboretum_server.notifications.webhooks.client import Webhooks, read_url
from arboretum_server.refusals import InvalidRequest, PushOff
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.log import Log
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.updates import Views

if TYPE_CHECKING:
    from arboretum_server.notifications.push.encryption import Signer

_KEY_BYTES, _AUTH_BYTES = 65, 16


@dataclass
class PushChannel:
    store: Store
    client: Webhooks
    accounts: Accounts
    rates: Rates
    views: Views
    contact: str

    @cached_property
    def signer(self) -> "Signer | None":
        """None on a server that lacks the libraries. Its key is the same on every server."""
        if not all(map(find_spec, ("cryptography", "http_ece", "py_vapid"))):
            return None
        from arboretum_server.notifications.push.encryption import Signer

        return Signer(self.store.derive("push"), self.contact)

    async def subscribe(self, caller: Caller, push: Account.Push) -> Account:
        """With no endpoint it unsubscribes. Past the limit, the oldest token's goes."""
        if push.endpoint:
            await self.rates.spend("costly", caller.person.account)
            await self._check(push)

        def edit(account: Account) -> None:
            for token in account.tokens:
                if token.hash == caller.token_hash and push.endpoint and _same(token.push, push):
                    return  # The page repeats this at each visit, which mustn't end a pause.
            for token in account.tokens:
                if token.hash == caller.token_hash:
                    token.push_failure = ""
                if token.hash == caller.token_hash or token.push.endpoint == push.endpoint:
                    token.ClearField("push")
            if push.endpoint:
                others = [token for token in account.tokens if token.HasField("push")]
                for token in others[: 1 - limits.PUSH_DEVICES]:
                    token.ClearField("push")
                for token in account.tokens:
                    if token.hash == caller.token_hash:
                        token.push.CopyFrom(push)

        return await self.accounts.update(caller.person, edit)

    async def send_notice(self, log: Log, person: Person, account: Account, notice: Notice) -> None:
        """It names no card."""
        headline = wording.headline(await self.views.update(log, None), notice.kind, notice.seat)
        fields = {"gameId": log.game_id, "kind": notice.kind, "text": headline}
        await self.deliver(person, account, fields)

    async def deliver(self, person: Person, account: Account, fields: Mapping[str, str]) -> None:
        """To an account that has at least one device. It fails only if no device got it."""
        message = json.dumps(dict(fields)).encode()
        sends = (self._send(person, push, message) for push in subscriptions(account))
        outcomes = await asyncio.gather(*sends)
        failures = [failure for failure in outcomes if failure]
        if len(failures) == len(outcomes):
            raise next((each for each in failures if isinstance(each, TryLater)), failures[0])

    async def _send(
        self, person: Person, push: Account.Push, message: bytes
    ) -> Rejected | TryLater | None:
        from arboretum_server.notifications.push.encryption import encrypted

        if paused_until(push, now := self.store.clock()) > now:
            return TryLater(recalled(push.last_error))
        assert self.signer, "without one, this isn't among the channels"
        headers, body = (
            services.HEADERS | self.signer.headers(push.endpoint),
            encrypted(message, push),
        )
        try:
            response = await self.client.post(push.endpoint, headers, body, read_refusal=True)
            services.require_accepted(push.endpoint, response)
        except (Rejected, TryLater) as failure:
            await self._record(person, push, failure)
            return failure
        if push.last_error:
            await self._record(person, push, None)
        return None

    async def _record(
        self, person: Person, push: Account.Push, failure: Rejected | TryLater | None
    ) -> None:
        def edit(account: Account) -> None:
            for token in (token for token in account.tokens if _same(token.push, push)):
                if isinstance(failure, Rejected):
                    token.ClearField("push")
                    token.push_failure = to_store(failure.why)
                else:
                    note_outcome(token.push, failure, self.store.clock())

        await self.accounts.update(person, edit)

    async def _check(self, push: Account.Push) -> None:
        if not self.signer:
            raise PushOff(phrase("This server can't send notifications to devices."))
        from arboretum_server.notifications.push.encryption import encrypted

        limits.PUSH_ENDPOINT.check(push.endpoint)
        try:
            push.endpoint = read_url(push.endpoint)
            if ":" in (urlsplit(push.endpoint).hostname or ""):
                raise ValueError(phrase("Its host can't be an IPv6 address."))
            await self.client.check(push.endpoint)
        except (ValueError, DeliveryError) as error:
            why = phrase(
                "A push endpoint is held to the rules of a webhook. {why}", why=error.args[0]
            )
            raise InvalidRequest(why, field="endpoint") from None
        if len(push.auth) != _AUTH_BYTES:
            why = phrase("A subscription's auth has {size} bytes.", size=_AUTH_BYTES)
            raise InvalidRequest(why, field="auth")
        try:
            if len(push.p256dh) != _KEY_BYTES:
                raise ValueError
            encrypted(b"?", push)
        except ValueError:
            why = phrase(
                "A subscription's p256dh is a point on P-256, in {size} bytes.", size=_KEY_BYTES
            )
            raise InvalidRequest(why, field="p256dh") from None


def _same(one: Account.Push, other: Account.Push) -> bool:
    return (one.endpoint, one.p256dh, one.auth) == (other.endpoint, other.p256dh, other.auth)
