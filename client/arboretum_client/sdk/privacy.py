"""Who can reach you, and what the server holds about you. Reached as `Client.privacy`."""

from collections.abc import AsyncGenerator

from arboretum.v1 import privacy_service_pb2 as pb
from arboretum.v1.privacy_service_pb2_grpc import PrivacyServiceStub as Stub
from arboretum_client.sdk.modes import Calls, Mode, call, series


class Privacy(Calls[Mode]):
    @call
    async def get(self) -> pb.Privacy:
        """Who may invite you, and whom you have blocked."""
        request = pb.GetPrivacyRequest()
        return (await self._connection.call(lambda c: Stub(c).GetPrivacy, request)).privacy

    @call
    async def block(self, name: str) -> pb.Privacy:
        """Stops a player's invitations and chat, and their joining your games. They aren't told."""
        request = pb.BlockRequest(name=name)
        return (await self._connection.call(lambda c: Stub(c).Block, request)).privacy

    @call
    async def unblock(self, name: str) -> pb.Privacy:
        """Ends a block."""
        request = pb.UnblockRequest(name=name)
        return (await self._connection.call(lambda c: Stub(c).Unblock, request)).privacy

    @call
    async def set_inviters(self, inviters: pb.Inviters.ValueType) -> pb.Privacy:
        """Chooses who may invite you."""
        request = pb.SetInvitersRequest(inviters=inviters)
        return (await self._connection.call(lambda c: Stub(c).SetInviters, request)).privacy

    @series
    async def download(self) -> AsyncGenerator[str, None]:
        """All that the server holds about you. Joined, the parts are one JSON document."""
        request = pb.DownloadDataRequest()
        async for page in self._connection.pages(lambda c: Stub(c).DownloadData, request):
            yield page.text
