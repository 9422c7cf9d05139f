"""Declares puzzles as a feature, and wires them."""

from arboretum_server.access.calls import Access
from arboretum_server.api.table import Row
from arboretum_server.core.parts import Part
from arboretum_server.core.wiring import Core, Feature
from arboretum_server.maintenance.schema import StoredData
from arboretum_server.puzzles import keys
from arboretum_server.puzzles.handlers import PuzzleHandlers
from arboretum_server.puzzles.progress import Attempts, check


def wire(core: Core) -> Part:
    attempts = Attempts(core.store, core.deletions)
    handlers = PuzzleHandlers(attempts, core.rates, core.links, core.store.clock)
    rows = [
        Row("PuzzleService.GetPuzzle", handlers.get, Access.VISITOR),
        Row("PuzzleService.TryPuzzle", handlers.attempt, Access.VISITOR),
    ]
    return Part(rows, account_data=attempts)


FEATURE = Feature(wire, StoredData([keys.progress], key_checks={keys.progress: check}))
