"""Declares comments as a feature, and wires them."""

from arboretum_server.access.calls import Access
from arboretum_server.api.table import Row
from arboretum_server.comments import keys
from arboretum_server.comments.checks import check
from arboretum_server.comments.handlers import CommentHandlers
from arboretum_server.comments.repository import CommentStore
from arboretum_server.core.parts import Part
from arboretum_server.core.wiring import Core, Feature
from arboretum_server.maintenance.schema import StoredData


def wire(core: Core) -> Part:
    comments = CommentStore(core.store.redis)
    handlers = CommentHandlers(comments, core.events, core.deletions, core.rates)
    return Part(
        rows=[
            Row("CommentService.SetComment", handlers.set, Access.PLAY),
            Row("CommentService.ListComments", handlers.list, Access.READ),
        ],
        account_data=comments,
        turn_comments=comments.of,
    )


FEATURE = Feature(wire, StoredData([keys.comments], key_checks={keys.comments: check}))
