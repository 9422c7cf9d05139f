"""InvitationService."""

from dataclasses import dataclass
from functools import partial

from arboretum.text import admission, durations, terms
from arboretum.v1 import invitation_service_pb2 as pb
from arboretum_server.access.games import load_for
from arboretum_server.accounts.registration import Registration
from arboretum_server.api.calls import Call
from arboretum_server.games import Invitations, permit_of
from arboretum_server.links import Links
from arboretum_server.notation.refusals import worded
from arboretum_server.notifications import GuestInvitations
from arboretum_server.policy import RegistrationMode
from arboretum_server.refusals import RegistrationClosed
from arboretum_server.views import players
from arboretum_server.views.updates import Views


@dataclass
class InvitationHandlers:
    invitations: Invitations
    views: Views
    registration: Registration
    links: Links
    inviting: GuestInvitations

    async def link(
        self, request: pb.GetInvitationLinkRequest, call: Call
    ) -> pb.GetInvitationLinkResponse:
        secret = await self.invitations.link_of(call.person, request.game_id)
        response = pb.GetInvitationLinkResponse(
            invitation=secret, url=self.links.invitation(secret)
        )
        if self.registration.policy.registration is RegistrationMode.INVITE:
            response.note = str(admission.FOR_INVITER)
        return response

    async def get(self, request: pb.GetInvitationRequest, _: Call) -> pb.GetInvitationResponse:
        invitation = self.invitations.read(request.invitation)
        update = await self.views.update(await self.invitations.game_of(invitation), None)
        game = update.view.game
        setup = players.setup(game.setup, update.names)
        response = pb.GetInvitationResponse(game_id=update.game_id, setup=setup)
        response.by_mail = invitation.seat is not None
        if seats := invitation.seats(game):
            occasion = f"{update.game_id}:{seats[0]}"
            response.suggested_name = await self.registration.suggest_name(occasion)
            response.state = pb.INVITATION_STATE_OPEN
            if invitation.seat:
                response.for_account = await self.inviting.is_for_account(update.game_id, seats[0])
            known = [place.player or place.invited for place in game.places]
            response.players.extend(filter(None, players.seated(known, update.names)))
            response.terms.extend(terms.sentences(setup, joinable=True, length=durations.in_full))
            invited = partial(permit_of, self.invitations.events, self.registration, invitation)
            try:
                await self.registration.require_admits(invited)
            except RegistrationClosed as refusal:
                response.needs_code, response.needs_code_reason = True, worded(refusal)
        elif game.result and not game.dealt:
            response.state = pb.INVITATION_STATE_CANCELLED
        else:
            response.state = pb.INVITATION_STATE_USED
        return response

    async def addresses(
        self, request: pb.ListInvitedAddressesRequest, call: Call
    ) -> pb.ListInvitedAddressesResponse:
        log = await load_for(self.invitations.events, call.person, request.game_id)
        typed = await self.inviting.guests.typed_by(call.person, log)
        return pb.ListInvitedAddressesResponse(
            addresses=[pb.InvitedAddress(seat=seat, address=to) for seat, to in typed.items()]
        )
