"""Checking that a Redis is ready, and fit to keep games."""

import asyncio
import itertools
import logging
import time
from collections.abc import Sequence

from redis.asyncio import Redis
from redis.exceptions import (
    AskError,
    AuthenticationError,
    BusyLoadingError,
    ClusterDownError,
    RedisError,
    ResponseError,
)

from arboretum_server.store import keys
from arboretum_server.store.errors import CannotStart
from arboretum_server.store.redis.address import PASSWORD, SENTINEL_PASSWORD
from arboretum_server.store.redis.clients import TIMEOUT_SECONDS

_logger = logging.getLogger(__name__)

OLDEST_REDIS = (7, 0)
_PATIENCE_SECONDS = 10


async def first_ready(nodes: Sequence[Redis]) -> Redis:
    """Waits as long as Redis is loading its data, and briefly if no node answers."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    told = False
    for redis in itertools.cycle(nodes):
        try:
            await redis.exists("arboretum")
            break
        except BusyLoadingError:
            if not told:
                _logger.info("Redis is loading its data. Waiting for it.")
            told, deadline = True, time.monotonic() + _PATIENCE_SECONDS
        except AuthenticationError as error:
            raise CannotStart(
                f"Redis refused the login: {error} Check the URL and {PASSWORD}."
            ) from None
        except AskError:
            break  # a cluster's node, which points to another for this key
        except ClusterDownError as error:
            if time.monotonic() > deadline:
                raise CannotStart(f"The Redis Cluster is down: {error}") from None
        except ResponseError as error:
            hint = " For a Sentinel, write redis+sentinel://." * ("unknown command" in str(error))
            raise CannotStart(f"Redis refused a simple read: {error}{hint}") from None
        except RedisError as error:
            if "AuthenticationError" in str(error):
                raise CannotStart(
                    f"The Sentinels refused the login. Check sentinel_user and {SENTINEL_PASSWORD}."
                ) from None
            if time.monotonic() > deadline:
                raise CannotStart(f"Can't reach Redis: {error}") from None
        await asyncio.sleep(0.05)
    return redis


async def check_settings(redis: Redis, replicas: int) -> bool:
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
    if weakness := await weak_persistence(redis, bool(info.get("aof_enabled"))):
        _logger.warning("%s Set appendonly yes and appendfsync always.", weakness)
    clustered = bool(info.get("cluster_enabled"))
    if info.get("role", "master") != "master":
        if not clustered:
            raise CannotStart("This Redis is a replica. Name its master, or its Sentinels.")
    elif (found := info.get("connected_slaves", replicas)) < replicas:
        _logger.warning(
            "Moves wait for %d replicas, and Redis has %d. They fail until it has enough.",
            replicas,
            found,
        )
    return clustered


async def check_wait(redis: Redis) -> None:
    try:
        await redis.execute_command("WAIT", 0, 1)  # type: ignore[no-untyped-call]
    except ResponseError as error:
        if "replica instances" not in str(error):  # A cluster's replica has it, but can't run it.
            raise CannotStart(
                f"The Redis URL has replicas=N, which needs WAIT, and Redis refuses that: {error} "
                "No move could be confirmed. Allow WAIT, or take replicas out of the URL."
            ) from None


async def check_channel(redis: Redis) -> None:
    """Scripts ignore a PUBLISH that fails, so nothing else would tell."""
    try:
        await redis.publish(keys.WAKE_CHANNEL, "")
        async with redis.pubsub() as channel:
            await channel.subscribe(keys.WAKE_CHANNEL)
            await channel.get_message(timeout=TIMEOUT_SECONDS)
    except ResponseError as error:
        warn_of_channel(error)


def warn_of_channel(error: ResponseError) -> None:
    _logger.warning(
        "Redis refuses the channel %s (%s), so players see each move up to a heartbeat late. "
        "Give its ACL user: &%s +publish +subscribe",
        keys.WAKE_CHANNEL,
        error,
        keys.WAKE_CHANNEL,
    )


async def weak_persistence(redis: Redis, appends: bool) -> str | None:
    if not appends:
        return "Redis has appendonly off: a crash loses every move since its last snapshot."
    try:
        fsync = (await redis.config_get("appendfsync"))["appendfsync"]
    except (ResponseError, KeyError):
        return "Redis won't answer CONFIG, so it is unknown whether a crash can lose moves."
    return (
        None if fsync == "always" else f"Redis has appendfsync {fsync!s}: a crash can lose moves."
    )
