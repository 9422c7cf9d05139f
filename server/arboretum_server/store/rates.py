"""Rate limits, counted in Redis so that they hold across servers."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256

from redis.asyncio import Redis

from arboretum.text.language import phrase, spoken
from arboretum_server.notation.times import length
from arboretum_server.policy import SECOND, Policy
from arboretum_server.store import keys
from arboretum_server.store.errors import RateLimited
from arboretum_server.store.redis.scripts import script

_TOO_MANY = {
    "registrations": phrase(
        "That is too many new accounts from one address: the most is {most} in {period}."
    ),
    "logins": phrase("That is too many tries at a code: the most is {most} in {period}."),
    "codes": phrase("That is too many codes: the most is {most} in {period}."),
    "wrong-codes": phrase(
        "That is too many wrong registration codes from one address: the most is {most} in "
        "{period}."
    ),
    "renames": phrase("That is too many changes of name: the most is {most} in {period}."),
    "games": phrase("That is too many new games: the most is {most} in {period}."),
    "imports": phrase("That is too many imported games: the most is {most} in {period}."),
    "invitations": phrase("That is too many invitations: the most is {most} in {period}."),
    "mailed-invitations": phrase(
        "That is too many invitations to mail addresses: the most is {most} in {period}."
    ),
    "stranger-invitations": phrase(
        "That is too many invitations to one address that has no account: the most is {most} in "
        "{period}."
    ),
    "chat": phrase("That is too many chat messages: the most is {most} in {period}."),
    "chat-letters": phrase(
        "That is too many letters with one game's chat: the most is {most} in {period}."
    ),
    "mail": phrase(
        "That is too many answers to mail that changed nothing, at one step: the most is {most} "
        "in {period}."
    ),
    "costly": phrase("That is too many costly calls: the most is {most} in {period}."),
    "reviews": phrase("That is too many reviews: the most is {most} in {period}."),
    "hints": phrase("That is too many hints: the most is {most} in {period}."),
    "leagues": phrase("That is too many new leagues: the most is {most} in {period}."),
    "reports": phrase("That is too many reports: the most is {most} in {period}."),
}
"""For each of the policy's rates."""


class Rates:
    def __init__(self, redis: Redis, clock: Callable[[], int], policy: Policy) -> None:
        self._redis = redis
        self._clock = clock
        self._policy = policy
        self._spend = script(redis, "store/spend")

    async def spend(self, name: str, who: str, count: int = 1) -> None:
        """A whole period's worth may be spent at once. It is then earned back evenly."""
        await self._ask(name, who, count, "spend")

    async def spend_spare(self, name: str, who: str, count: int = 1) -> None:
        """For bulk work that waits its turn. It leaves half a period's worth for other calls."""
        await self._ask(name, who, count + self._policy.quota(name).most // 2, "look")
        await self.spend(name, who, count)

    async def spend_once(self, name: str, who: str, request: str) -> None:
        """A repeat of the request within the period costs nothing, on any server."""
        paid = keys.rate(f"{name}:{who}:{sha256(request.encode()).hexdigest()[:16]}")
        if not await self._redis.exists(paid):
            await self.spend(name, who)
            await self._redis.set(paid, 0, px=self._policy.quota(name).period)

    async def require_left(self, name: str, who: str) -> None:
        """Refuses as `spend` would, but counts nothing."""
        await self._ask(name, who, 1, "look")

    async def _ask(self, name: str, who: str, count: int, action: str) -> None:
        _, most, period, _ = self._policy.quota(name)
        key, cost = keys.rate(f"{name}:{who}"), period * min(count, most) / most
        if wait := await self._spend([key], [self._clock(), period, cost, action]):
            values = {"most": spoken().number(most), "period": length(period)}
            why = phrase(
                "{refusal} Try again in {wait}.",
                refusal=replace(_TOO_MANY[name], values=values),
                wait=length(wait + SECOND - 1),
            )
            raise RateLimited(why, name, wait)
