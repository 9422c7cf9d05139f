"""Saying which of a waiting game's invited bots are offline.

That takes a read, so a view has it only where somebody asks, and never after a move or a wake-up.
"""

from arboretum_server.accounts.presence import Presence
from arboretum_server.views.updates import Update


async def with_offline_bots(update: Update, presence: Presence) -> Update:
    game = update.view.game
    if game.dealt or game.result:
        return update
    names = dict(update.names)
    for who in {place.invited for place in game.places if place.invited}:
        if await presence.online(who) is False:
            names[who] = names[who]._replace(offline=True)
    return update._replace(names=names)
