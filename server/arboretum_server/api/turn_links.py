"""A call whose token is a letter's turn link."""

from dataclasses import dataclass
from typing import Any

from arboretum_server.access.calls import require_turn_link_may
from arboretum_server.accounts.activity import Activity
from arboretum_server.accounts.authentication import Caller, address_to
from arboretum_server.accounts.repository import Accounts
from arboretum_server.api.calls import Call
from arboretum_server.notifications import TurnLinks
from arboretum_server.store.stored_pb2 import Account

_SUBMIT, _WATCH = "GameService.Submit", "GameService.WatchGame"


@dataclass
class TurnLinkAccess:
    links: TurnLinks
    accounts: Accounts
    activity: Activity

    async def admit(self, name: str, request: Any, call: Call) -> None:
        retried = (request.request_id, request.expected_revision) if name == _SUBMIT else ("", 0)
        ticket = await self.links.open(call.token or "", *retried)
        address_to(await self.accounts.recent(ticket.person))
        scope = Account.Scope(plays=True, game=ticket.game_id)
        require_turn_link_may(name, request, scope, ticket.seat)
        if name == _WATCH:  # The chat is no part of the turn.
            request.ClearField("after_message")
        request.seat, call.turn_link = ticket.seat, ticket
        call.caller = Caller(ticket.person, "", scope)
        await self.activity.note(ticket.person)

    async def confirm(self, name: str, call: Call) -> None:
        """Before anything is sent, since the turn may have ended while the game was being read.

        A Submit needs none: it is answered with the game just after its own move.
        """
        if name != _SUBMIT:
            await self.links.open(call.token or "")
