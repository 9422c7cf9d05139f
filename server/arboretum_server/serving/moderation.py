"""Wires moderation."""

from functools import partial

from arboretum_server.api.access import Access
from arboretum_server.api.handlers.reports import ReportHandlers
from arboretum_server.api.table import Row
from arboretum_server.moderation.report_store import ReportStore
from arboretum_server.moderation.reporting import Reporting
from arboretum_server.serving.core import Core
from arboretum_server.serving.parts import Part
from arboretum_server.store.game_lists import note_unreadable


def wire(core: Core) -> Part:
    core.events.on_unreadable = partial(note_unreadable, core.store.redis)
    reporting = Reporting(
        core.store,
        ReportStore(core.store.redis),
        core.events,
        core.chat_store,
        core.accounts,
        core.deletions,
        core.rates,
    )
    row = Row("ReportService.ReportGame", ReportHandlers(reporting).report, Access.PLAY)
    return Part(rows=[row], account_data=reporting)
