"""PlayerService."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum.v1 import player_service_pb2 as pb
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.api.calls import Call
from arboretum_server.ratings import views
from arboretum_server.ratings.bot_list import BotList
from arboretum_server.ratings.directory import Order
from arboretum_server.ratings.profiles import PlayerProfiles
from arboretum_server.refusals import InvalidRequest

_ORDERS = {
    pb.PLAYER_ORDER_UNSPECIFIED: None,
    pb.PLAYER_ORDER_RATING: Order.RATING,
    pb.PLAYER_ORDER_NAME: Order.NAME,
}


@dataclass
class PlayerHandlers:
    players: PlayerProfiles
    bots: BotList
    profiles: Profiles

    async def get_profile(self, request: pb.GetProfileRequest, call: Call) -> pb.GetProfileResponse:
        seen = await self.players.profile(call.person, request.name)
        names = await self.profiles.names_of([seen.person, *views.named_in(seen.totals.latest)])
        return pb.GetProfileResponse(profile=views.profile(seen, names))

    async def list(self, request: pb.ListPlayersRequest, call: Call) -> pb.ListPlayersResponse:
        if request.order not in _ORDERS:
            raise InvalidRequest(phrase("Players are listed by rating or by name."), field="order")
        query, size, token = request.query, request.page_size, request.page_token
        if request.bots:
            page, more = await self.bots.page(call.person, query, size, token)
        else:
            order = _ORDERS[request.order]
            page, more = await self.players.players(call.person, query, order, size, token)
        names = await self.profiles.names_of(seen.person for seen in page)
        players = [views.listed(seen, names) for seen in page]
        return pb.ListPlayersResponse(players=players, next_page_token=more)

    async def get_changes(
        self, request: pb.GetRatingChangesRequest, call: Call
    ) -> pb.GetRatingChangesResponse:
        changes = await self.players.changes(call.person, request.game_id)
        if changes is None:
            return pb.GetRatingChangesResponse(pending=True)
        names = await self.profiles.names_of(views.named_in(changes))
        return pb.GetRatingChangesResponse(changes=[views.change(each, names) for each in changes])

    async def get_settings(
        self, _: pb.GetProfileSettingsRequest, call: Call
    ) -> pb.GetProfileSettingsResponse:
        account = await self.profiles.accounts.get(call.person)
        return pb.GetProfileSettingsResponse(settings=views.settings(account))

    async def update_settings(
        self, request: pb.UpdateProfileSettingsRequest, call: Call
    ) -> pb.UpdateProfileSettingsResponse:
        chosen = {views.SETTINGS[field.name]: value for field, value in request.ListFields()}
        account = await self.players.change_settings(call.person, chosen)
        return pb.UpdateProfileSettingsResponse(settings=views.settings(account))
