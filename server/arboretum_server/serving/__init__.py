"""The one place that wires the features together, starts them and stops them.

`core` makes accounts, games, notifications and bots. Each feature that builds on those has a module
here, whose `wire` gives its `Part`.
"""

from arboretum_server.serving.features import Features
from arboretum_server.serving.running import Running, run, serving

__all__ = ["Features", "Running", "run", "serving"]
