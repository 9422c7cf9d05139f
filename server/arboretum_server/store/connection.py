"""Connecting to a Redis, and checking that it is fit to keep games."""

import asyncio
import logging
import time
from typing import Any, cast

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import ExponentialBackoff
from redis.exceptions import (
    AskError,
    AuthenticationError,
    BusyLoadingError,
    RedisError,
    ResponseError,
)

from arboretum_server.store.errors import CannotStart

_logger = logging.getLogger(__name__)

OLDEST_REDIS = (7, 0)
_PATIENCE_SECONDS = 10


def _settings() -> dict[str, Any]:
    # Every write here is safe to repeat. Two quick retries hide a dropped connection, and
    # anything longer is the client's to retry.
    retry = Retry(ExponentialBackoff(cap=0.1, base=0.02), retries=2)
    return {"retry": retry, "socket_timeout": 3, "socket_connect_timeout": 2}


def connect(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(url, max_connections=32, timeout=3, **_settings())
    except ValueError:
        # The cause isn't shown, since it could quote a password.
        raise CannotStart(
            "That isn't a Redis URL. Write redis://HOST:PORT, rediss://HOST:PORT or unix:///PATH."
        ) from None
    return Redis.from_pool(pool)


def connect_to_cluster(url: str) -> Redis:
    """The two clients share every command that the store uses, but no base class."""
    return cast(Redis, RedisCluster.from_url(url, **_settings()))


async def wait_until_ready(redis: Redis) -> None:
    """Waits as long as Redis is loading its data, and briefly if it doesn't answer."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    told = False
    while True:
        try:
            await redis.exists("arboretum")
            return
        except BusyLoadingError:
            if not told:
                _logger.info("Redis is loading its data. Waiting for it.")
            told, deadline = True, time.monotonic() + _PATIENCE_SECONDS
        except AuthenticationError as error:
            raise CannotStart(f"Redis refused the login: {error} Check the URL.") from None
        except AskError:
            return  # a cluster's node, which points to another for this key
        except ResponseError as error:
            raise CannotStart(f"Redis refused a simple read: {error}") from None
        except RedisError as error:
            if time.monotonic() > deadline:
                raise CannotStart(f"Can't reach Redis: {error}") from None
        await asyncio.sleep(0.05)


async def check_settings(redis: Redis) -> bool:
    """Refuses a Redis that may drop games, and warns of one that may lose moves.

    Returns whether it is part of a cluster.
    """
    try:
        info = await redis.info()
    except ResponseError:
        _logger.warning("Redis won't answer INFO, so its settings are unchecked.")
        return False
    version = str(info["redis_version"])
    if tuple(map(int, version.split(".")[:2])) < OLDEST_REDIS:
        raise CannotStart(f"This is Redis {version}. Arboretum needs 7.0 or later, or Valkey.")
    policy = info.get("maxmemory_policy", "noeviction")
    if policy.startswith("allkeys"):
        raise CannotStart(
            f"Redis has maxmemory-policy {policy}, which deletes whole games when memory runs "
            "short. Set it to noeviction."
        )
    if policy != "noeviction":
        _logger.warning(
            "Redis has maxmemory-policy %s. Games don't expire, so it spares them, "
            "but noeviction is safer.",
            policy,
        )
    if weakness := await _weak_persistence(redis, bool(info.get("aof_enabled"))):
        _logger.warning("%s Set appendonly yes and appendfsync always.", weakness)
    return bool(info.get("cluster_enabled"))


async def _weak_persistence(redis: Redis, appends: bool) -> str | None:
    if not appends:
        return "Redis has appendonly off: a crash loses every move since its last snapshot."
    try:
        fsync = (await redis.config_get("appendfsync"))["appendfsync"]
    except (ResponseError, KeyError):
        return "Redis won't answer CONFIG, so it is unknown whether a crash can lose moves."
    return (
        None if fsync == "always" else f"Redis has appendfsync {fsync!s}: a crash can lose moves."
    )
