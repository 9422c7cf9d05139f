"""PrivacyService."""

from dataclasses import dataclass

from arboretum.text.language import ENGLISH, phrase, speaking
from arboretum.v1 import privacy_service_pb2 as pb
from arboretum_server.accounts.blocks import Blocks
from arboretum_server.accounts.repository import Accounts
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers.requests import known
from arboretum_server.downloads import Downloads
from arboretum_server.games import BlockCommands
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views import players
from arboretum_server.views.updates import Views

_INVITERS = {pb.Inviters.Value(name): number for name, number in Account.Inviters.items()}


@dataclass
class PrivacyHandlers:
    accounts: Accounts
    blocks: Blocks
    blocking: BlockCommands
    downloads: Downloads
    views: Views

    async def get(self, _: pb.GetPrivacyRequest, call: Call) -> pb.GetPrivacyResponse:
        account = await self.accounts.get(call.person)
        return pb.GetPrivacyResponse(privacy=await self._privacy(account))

    async def block(self, request: pb.BlockRequest, call: Call) -> pb.BlockResponse:
        account = await self.blocking.block(call.person, request.name)
        return pb.BlockResponse(privacy=await self._privacy(account))

    async def unblock(self, request: pb.UnblockRequest, call: Call) -> pb.UnblockResponse:
        account = await self.blocking.unblock(call.person, request.name)
        return pb.UnblockResponse(privacy=await self._privacy(account))

    async def set_inviters(
        self, request: pb.SetInvitersRequest, call: Call
    ) -> pb.SetInvitersResponse:
        inviters = known(
            _INVITERS,
            request.inviters,
            phrase("This server has no such choice of who may invite you."),
        )
        account = await self.blocks.set_inviters(call.person, inviters)
        return pb.SetInvitersResponse(privacy=await self._privacy(account))

    async def download(
        self, request: pb.DownloadDataRequest, call: Call
    ) -> pb.DownloadDataResponse:
        with speaking(ENGLISH):
            text, more = await self.downloads.page(call.person, request.page_token)
        return pb.DownloadDataResponse(text=text, next_page_token=more)

    async def _privacy(self, account: Account) -> pb.Privacy:
        blocked = await self.blocks.blocked(account)
        names = await self.views.names_of(blocked)
        return pb.Privacy(
            inviters=pb.Inviters.Value(Account.Inviters.Name(account.inviters)),
            blocked=filter(None, (players.person(who, names) for who in blocked)),
        )
