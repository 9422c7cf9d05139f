"""Wires moderation."""

from arboretum_server.serving.core import Core
from arboretum_server.serving.parts import Part


def wire(core: Core) -> Part:
    return Part()
