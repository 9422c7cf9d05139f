"""Declares insights as a feature, and wires them."""

from arboretum_server.access.calls import Access
from arboretum_server.api.table import Row
from arboretum_server.core.parts import Part
from arboretum_server.core.wiring import Core, Feature
from arboretum_server.insights.account_data import InsightData
from arboretum_server.insights.checks import InsightChecks
from arboretum_server.insights.handlers import InsightHandlers
from arboretum_server.insights.keys import KINDS
from arboretum_server.insights.reading import InsightReader
from arboretum_server.insights.recording import RECORD, SUBSCRIPTIONS, Recorder
from arboretum_server.maintenance.schema import StoredData
from arboretum_server.store.worker import Lane


def wire(core: Core) -> Part:
    recorder = Recorder(core.store.redis, core.events)
    reader = InsightReader(recorder.store, core.profiles, core.store.clock)
    handlers = InsightHandlers(reader, core.rates, core.policy)
    return Part(
        rows=[
            Row("InsightService.GetInsights", handlers.get, Access.READ),
            Row("InsightService.ListInsightGames", handlers.list, Access.READ),
        ],
        lanes={RECORD: Lane(recorder.do_job, 8)},
        account_data=InsightData(recorder.store, reader),
        reviewed=recorder.record_game,
        found_best=recorder.record,
    )


STORED = StoredData(KINDS, checks=[lambda run: InsightChecks(run).run()])
FEATURE = Feature(wire, STORED, SUBSCRIPTIONS)
