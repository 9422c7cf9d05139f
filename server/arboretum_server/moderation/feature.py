"""Declares moderation as a feature, and wires it."""

from arboretum_server.access.calls import Access
from arboretum_server.api.table import Row
from arboretum_server.core.parts import Part
from arboretum_server.core.wiring import Core, Feature
from arboretum_server.maintenance.schema import StoredData
from arboretum_server.moderation.account_data import ModerationData
from arboretum_server.moderation.account_listing import AccountListing
from arboretum_server.moderation.acts import Acts
from arboretum_server.moderation.audit import Audit
from arboretum_server.moderation.checks import GAME_LISTS, check
from arboretum_server.moderation.game_listing import GameListing
from arboretum_server.moderation.handlers import ReportHandlers
from arboretum_server.moderation.keys import KINDS
from arboretum_server.moderation.report_listing import ReportListing
from arboretum_server.moderation.report_store import ReportStore
from arboretum_server.moderation.reporting import PlayerReports
from arboretum_server.moderation.stuck_games import StuckGames


class Moderation:
    """What the operator's commands use."""

    def __init__(self, core: Core) -> None:
        store, redis, events = core.store, core.store.redis, core.events
        self.audit = Audit(store)
        self.accounts = AccountListing(redis, core.activity, core.games.indexes, store.clock)
        self.games = games = GameListing(redis, events, core.accounts)
        self.stuck = StuckGames(redis, events, games, core.games.pauses, store.clock)
        self.reports = ReportListing(redis, ReportStore(redis))
        self.acts = Acts(
            store,
            self.audit,
            core.accounts,
            core.registration,
            core.games.endings,
            core.games.chat_store,
            ReportStore(redis),
        )


def wire(core: Core) -> Part:
    reporting = PlayerReports(
        core.store,
        ReportStore(core.store.redis),
        core.events,
        core.games.chat_store,
        core.accounts,
        core.deletions,
        core.rates,
        core.others.reported_league,
    )
    row = Row("ReportService.ReportGame", ReportHandlers(reporting).report, Access.PLAY)
    held = ModerationData(reporting, core.activity, Audit(core.store))
    return Part(rows=[row], account_data=held)


FEATURE = Feature(wire, StoredData(KINDS, checks=[check], indexes=[GAME_LISTS]))
