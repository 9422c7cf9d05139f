"""Lua scripts. Redis can't roll one back, so each checks everything before its first write."""

from importlib.resources import files

from redis.asyncio import Redis
from redis.commands.core import AsyncScript


def script(redis: Redis, name: str) -> AsyncScript:
    return redis.register_script(files(__name__).joinpath(f"{name}.lua").read_text())
