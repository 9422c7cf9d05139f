"""Which events of a game start which jobs of ratings."""

from arboretum_server.games.commands import Subscription

SUBSCRIPTIONS: list[Subscription] = []
