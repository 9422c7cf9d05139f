"""When each account last made a call."""

from collections.abc import Callable
from dataclasses import dataclass

from redis.asyncio import Redis


@dataclass
class Activity:
    redis: Redis
    clock: Callable[[], int]
