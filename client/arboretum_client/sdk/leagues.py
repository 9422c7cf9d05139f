"""Reached as `Client.leagues`."""

from arboretum_client.sdk.modes import Calls, Mode


class Leagues(Calls[Mode]):
    pass
