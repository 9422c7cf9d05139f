"""Computer players. A bot gets one seat's view and a source of chance, and nothing else."""

from collections.abc import Callable
from random import Random

from arboretum_server.bots import easy
from arboretum_server.rules.commands import Action
from arboretum_server.rules.sight import View

LEVELS: dict[str, Callable[[View, Random], Action]] = {"easy": easy.choose}

STAND_IN = "easy"
"""The level that plays a seat on when its player has left."""
