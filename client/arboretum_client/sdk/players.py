"""Profiles, ratings and the list of players. Reached as `Client.players`."""

from collections.abc import AsyncGenerator

from arboretum.v1 import player_service_pb2 as pb
from arboretum.v1.player_service_pb2_grpc import PlayerServiceStub as Stub
from arboretum_client.sdk.modes import Calls, Mode, call, series


class Players(Calls[Mode]):
    @call
    async def profile(self, name: str = "") -> pb.Profile:
        """A player's rating and statistics. Without a name, your own."""
        request = pb.GetProfileRequest(name=name)
        return (await self._connection.call(lambda c: Stub(c).GetProfile, request)).profile

    @series
    async def listed(
        self, query: str = "", order: pb.PlayerOrder.ValueType = pb.PLAYER_ORDER_UNSPECIFIED
    ) -> AsyncGenerator[pb.ListedPlayer, None]:
        """The players who have asked to be listed, and whose names contain `query`.

        The player whose whole name it is comes first, listed or not.
        """
        request = pb.ListPlayersRequest(query=query, order=order)
        async for page in self._connection.pages(lambda c: Stub(c).ListPlayers, request):
            for player in page.players:
                yield player

    @series
    async def bots(self, query: str = "") -> AsyncGenerator[pb.ListedPlayer, None]:
        """The bots that take your challenges and have `query` in their names, online ones first."""
        request = pb.ListPlayersRequest(query=query, bots=True)
        async for page in self._connection.pages(lambda c: Stub(c).ListPlayers, request):
            for bot in page.players:
                yield bot

    @call
    async def rating_changes(self, game_id: str) -> pb.GetRatingChangesResponse:
        """What a finished game did to ratings. If it has only just ended, this waits a moment."""
        request, pauses = pb.GetRatingChangesRequest(game_id=game_id), self._connection.backoff(2)
        while True:
            response = await self._connection.call(lambda c: Stub(c).GetRatingChanges, request)
            if not response.pending or (pause := next(pauses, None)) is None:
                return response
            await self._connection.transport.sleep(pause)

    @call
    async def settings(self) -> pb.ProfileSettings:
        """Whether you are listed, and which ratings you hide."""
        request = pb.GetProfileSettingsRequest()
        return (await self._connection.call(lambda c: Stub(c).GetProfileSettings, request)).settings

    @call
    async def update_settings(
        self,
        *,
        listed: bool | None = None,
        hide_rating_from_others: bool | None = None,
        hide_own_rating: bool | None = None,
        hide_others_ratings: bool | None = None,
    ) -> pb.ProfileSettings:
        """Changes what is given."""
        request = pb.UpdateProfileSettingsRequest(
            listed=listed,
            hide_rating_from_others=hide_rating_from_others,
            hide_own_rating=hide_own_rating,
            hide_others_ratings=hide_others_ratings,
        )
        response = await self._connection.call(lambda c: Stub(c).UpdateProfileSettings, request)
        return response.settings
