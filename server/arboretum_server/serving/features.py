"""The list of features. Nothing else names one, but the operator's commands and migrations."""

from arboretum_server.comments import feature as comments
from arboretum_server.core.wiring import Core, schema_of
from arboretum_server.insights import feature as insights
from arboretum_server.leagues import feature as leagues
from arboretum_server.links import Links
from arboretum_server.moderation import feature as moderation
from arboretum_server.puzzles import feature as puzzles
from arboretum_server.ratings import feature as ratings
from arboretum_server.settings import Settings
from arboretum_server.store.store import Store

FEATURES = [
    moderation.FEATURE,
    ratings.FEATURE,
    leagues.FEATURE,
    puzzles.FEATURE,
    insights.FEATURE,
    comments.FEATURE,
]
SCHEMA = schema_of(FEATURES)


def wired(store: Store, settings: Settings | None = None, links: Links | None = None) -> Core:
    """The core, with every feature wired to it."""
    return Core(store, settings or Settings(), links or Links(), FEATURES)
