"""A game in words, for a client that draws the table."""

from datetime import tzinfo

from arboretum.text import durations, invitations, sheet, terms
from arboretum.text.story import story
from arboretum.v1.game_pb2 import STATUS_WAITING
from arboretum.v1.game_service_pb2 import DescribeGameResponse
from arboretum_server.views import events
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Update


def description(update: Update, zone: tzinfo) -> DescribeGameResponse:
    """The update's news must be the whole game."""
    game = game_view(update)
    return DescribeGameResponse(
        revision=game.revision,
        verdict=sheet.verdict(game) if game.HasField("result") else "",
        recent=story(game.recent_events, game, zone=zone, as_typed=False),
        story=story(events.news(update), game, zone=zone, as_typed=False),
        terms=terms.sentences(
            game.setup, joinable=game.status == STATUS_WAITING, length=durations.in_full
        ),
        invitations=[*invitations.remarks(game), *invitations.why_cancelled(game)],
    )
