"""Reached as `Client.players`."""

from arboretum_client.sdk.modes import Calls, Mode


class Players(Calls[Mode]):
    pass
