"""What a call may do when its token is a letter's turn link."""

from dataclasses import dataclass
from typing import Any

from arboretum_server.accounts.activity import Activity
from arboretum_server.accounts.authentication import Caller
from arboretum_server.api.calls import Call
from arboretum_server.notifications.mail.turn_links import TurnLinks
from arboretum_server.refusals import NotYourSeat, TokenLimited
from arboretum_server.store.stored_pb2 import Account

_SUBMIT = "GameService.Submit"
_LOOKING = {
    f"GameService.{name}"
    for name in ("GetGame", "WatchGame", "Preview", "ListPlacements", "DescribeGame")
}


@dataclass
class TurnLinkAccess:
    links: TurnLinks
    activity: Activity

    async def admit(self, name: str, request: Any, call: Call) -> None:
        retried = (request.request_id, request.expected_revision) if name == _SUBMIT else ("", 0)
        ticket = await self.links.open(call.token or "", *retried)
        if name not in (_SUBMIT, *_LOOKING) or request.game_id != ticket.game_id:
            raise TokenLimited(
                "This link only plays one turn of its game. For anything else, log in.",
                permission="PERMISSION_PLAY",
                game_id=ticket.game_id,
            )
        if request.seat not in (0, ticket.seat):
            raise NotYourSeat(f"This link is only for seat {ticket.seat}.", seat=request.seat)
        request.seat, call.turn_link = ticket.seat, ticket
        call.caller = Caller(ticket.person, "", Account.Scope(plays=True, game=ticket.game_id))
        await self.activity.note(ticket.person)

    async def confirm(self, name: str, call: Call) -> None:
        """Before anything is sent, since the turn may have ended while the game was being read.

        A Submit needs none: it is answered with the game just after its own move.
        """
        if name != _SUBMIT:
            await self.links.open(call.token or "")
