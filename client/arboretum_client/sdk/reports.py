"""Reached as `Client.reports`."""

from arboretum_client.sdk.modes import Calls, Mode


class Reports(Calls[Mode]):
    pass
