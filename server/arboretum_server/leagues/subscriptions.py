"""Which events of a game start which jobs of leagues."""

from arboretum_server.games.commands import Subscription

SUBSCRIPTIONS: list[Subscription] = []
