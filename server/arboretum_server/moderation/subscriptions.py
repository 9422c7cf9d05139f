"""Which events of a game start which jobs of moderation."""

from arboretum_server.games.commands import Subscription

SUBSCRIPTIONS: list[Subscription] = []
