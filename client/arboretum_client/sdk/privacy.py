"""Reached as `Client.privacy`."""

from arboretum_client.sdk.modes import Calls, Mode


class Privacy(Calls[Mode]):
    pass
