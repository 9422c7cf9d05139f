"""Declares ratings as a feature, and wires them."""

from collections.abc import Awaitable, Callable, Sequence

from arboretum.v1.player_service_pb2 import Rating
from arboretum_server.access.calls import Access
from arboretum_server.api.table import Row
from arboretum_server.core.parts import Part
from arboretum_server.core.wiring import Core, Feature
from arboretum_server.maintenance.schema import StoredData
from arboretum_server.ratings.account_data import ProfileData
from arboretum_server.ratings.bot_list import BotList
from arboretum_server.ratings.checks import check
from arboretum_server.ratings.counting import COUNT, REBUILD, SUBSCRIPTIONS, ResultCounter
from arboretum_server.ratings.directory import Directory
from arboretum_server.ratings.handlers import PlayerHandlers
from arboretum_server.ratings.hashes import Hashes
from arboretum_server.ratings.keys import KINDS
from arboretum_server.ratings.profiles import PlayerProfiles
from arboretum_server.ratings.views import rating
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.store import Store
from arboretum_server.store.worker import Lane


def wire(core: Core) -> Part:
    redis = core.store.redis
    hashes, counting = Hashes(redis), ResultCounter.on(core.store, core.events)
    directory = Directory(redis, hashes, core.accounts)
    players = PlayerProfiles(
        core.events, core.accounts, hashes, directory, core.presence, core.rates, core.policy
    )
    bots = BotList(
        core.accounts, core.presence, core.games.consent, hashes, core.rates, core.policy
    )
    handlers = PlayerHandlers(players, bots, core.profiles)

    async def ratings(viewer: Person, people: Sequence[Person]) -> dict[Person, Rating]:
        skills = await players.public_skills(viewer, people)
        return {person: shown for person, skill in skills.items() if (shown := rating(skill))}

    return Part(
        rows=[
            Row("PlayerService.GetProfile", handlers.get_profile, Access.READ),
            Row("PlayerService.ListPlayers", handlers.list, Access.READ),
            Row("PlayerService.GetRatingChanges", handlers.get_changes, Access.READ),
            Row("PlayerService.GetProfileSettings", handlers.get_settings, Access.READ),
            Row("PlayerService.UpdateProfileSettings", handlers.update_settings, Access.OWNER),
        ],
        lanes={COUNT: Lane(counting.count_job, 8), REBUILD.kind: Lane(counting.rebuild_job, 1)},
        account_data=ProfileData(players, core.profiles),
        ratings=ratings,
        name_changed=directory.refresh,
    )


async def recount(
    store: Store,
    events: EventStore,
    game_ids: Sequence[str],
    change: Callable[[str], Awaitable[object]],
) -> None:
    """For an operator's command that changes many results. The ratings are folded again once."""
    await ResultCounter.on(store, events).recount(game_ids, change)


FEATURE = Feature(wire, StoredData(KINDS, checks=[check]), SUBSCRIPTIONS)
