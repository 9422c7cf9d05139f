"""The record of when the service, or its mail, was down."""

from collections.abc import Callable
from typing import Literal, NamedTuple, cast

from redis.asyncio import Redis

from arboretum_server.rules.clocks import Span
from arboretum_server.store import keys
from arboretum_server.store.policy import Policy
from arboretum_server.store.scripts import script

Part = Literal["smtp", "imap"]


class MailState(NamedTuple):
    smtp_down: int | None
    """Since when."""
    smtp_failed: int | None
    """When it last failed."""
    imap_down: int | None
    read: int | None
    """All mail that had come by this time has been handled."""

    @property
    def down(self) -> int | None:
        """Since when either has been down."""
        return min(filter(None, [self.smtp_down, self.imap_down]), default=None)


class Outages:
    def __init__(self, redis: Redis, clock: Callable[[], int], policy: Policy) -> None:
        self._redis = redis
        self._clock = clock
        self._longest_gap = policy.longest_gap
        self._pulse = script(redis, "pulse")
        self._mended = script(redis, "mended")

    async def pulse(self) -> None:
        await self._pulse([keys.PULSE, keys.OUTAGES], [self._clock(), self._longest_gap])

    async def since(self, time: int, now: int, *, of_mail_too: bool) -> list[Span]:
        """Those that have ended, and one that no pulse has recorded yet."""
        # In this order, a gap that is being recorded just now is found twice, and never missed.
        last = int(await self._redis.hget(keys.PULSE, "up") or now)
        found = await self._redis.zrangebyscore(keys.OUTAGES, time, "+inf", withscores=True)
        spans = [Span(last, now)] if now - last > self._longest_gap else []
        for member, end in cast(list[tuple[bytes, float]], found):
            part, _, start = member.partition(b":")
            if of_mail_too or part == b"service":
                spans.append(Span(int(start), int(end)))
        return spans

    async def mail(self) -> MailState:
        fields = await self._redis.hmget(
            keys.PULSE, ["smtp-down", "smtp-failed", "imap-down", "read"]
        )
        return MailState(*(int(field) if field else None for field in fields))

    async def broke(self, part: Part, since: int) -> None:
        await self._redis.hsetnx(keys.PULSE, f"{part}-down", since)
        await self._redis.hset(keys.PULSE, f"{part}-failed", self._clock())

    async def mended(self, part: Part, padding: int = 0) -> None:
        """The padding covers mail that waits for its next try. It at most doubles the outage."""
        await self._mended([keys.PULSE, keys.OUTAGES], [part, self._clock(), padding])

    async def mailbox_was_read(self, time: int) -> None:
        await self.mended("imap")
        await self._redis.hset(keys.PULSE, "read", time)
