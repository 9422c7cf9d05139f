"""Invitations by link, for people who may have no account yet. Reached as `Client.invitations`."""

from arboretum.v1 import invitation_service_pb2 as pb
from arboretum.v1.invitation_service_pb2_grpc import InvitationServiceStub as Stub
from arboretum_client.sdk.modes import Calls, Mode, call


class Invitations(Calls[Mode]):
    @call
    async def link(self, game_id: str) -> pb.GetInvitationLinkResponse:
        """The invitation of a game that was created with `link=True`, and its page's URL."""
        request = pb.GetInvitationLinkRequest(game_id=game_id)
        return await self._connection.call(lambda c: Stub(c).GetInvitationLink, request)

    @call
    async def get(self, invitation: str) -> pb.GetInvitationResponse:
        """Who invites to what, from an invitation or its URL. To accept it, give it to `join`."""
        request = pb.GetInvitationRequest(invitation=invitation)
        return await self._connection.call(lambda c: Stub(c).GetInvitation, request)

    @call
    async def addresses(self, game_id: str) -> dict[int, str]:
        """By seat, the addresses that you have invited to a game and that haven't answered."""
        request = pb.ListInvitedAddressesRequest(game_id=game_id)
        answer = await self._connection.call(lambda c: Stub(c).ListInvitedAddresses, request)
        return {each.seat: each.address for each in answer.addresses}
