"""A typed client for an Arboretum server. It speaks the messages of `arboretum.v1`."""

from arboretum_client.sdk.client import Client, new_token
from arboretum_client.sdk.errors import (
    ArboretumError,
    HistoryChanged,
    InvalidRequest,
    NotFound,
    NotLoggedIn,
    Refused,
    Stale,
    Unreachable,
)

__all__ = [
    "ArboretumError",
    "Client",
    "HistoryChanged",
    "InvalidRequest",
    "NotFound",
    "NotLoggedIn",
    "Refused",
    "Stale",
    "Unreachable",
    "new_token",
]
