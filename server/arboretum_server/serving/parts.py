"""What a feature adds to a server."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from arboretum_server.api.table import Row
from arboretum_server.closing import AccountData
from arboretum_server.store.worker import Lane


@dataclass
class Part:
    rows: Sequence[Row] = ()
    lanes: Mapping[str, Lane] = field(default_factory=dict)
    background: Sequence[Callable[[], Coroutine[Any, Any, None]]] = ()
    """Each runs beside the server, until it returns or the server stops. None may raise."""
    account_data: AccountData | None = None
