"""Going through the finished games day by day, in an order that tells no time of day.

The games are taken a period at a time. A period ends at midnight UTC, or at the moment when the
caller asked, so its bounds tell the caller nothing new. Within it they go by partition, and then by
a keyed hash of the id. So only one partition's ids of one day are ever in memory.
"""

import asyncio
import hmac
import re
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import NamedTuple, Self, cast

from arboretum.text.language import phrase
from arboretum_server.policy import DAY, SECOND
from arboretum_server.refusals import InvalidRequest
from arboretum_server.store import keys
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.summaries import Summary
from arboretum_server.store.store import Store

SETTLING = 2 * SECOND
"""An ending is stored a little after its time, so a period is read only this long after its end."""
_PAUSE = SECOND // 4
_AT_ONCE = 32
_TOKEN = re.compile("([0-9a-f]{12})([0-9a-f]{12})([0-9a-f]{2})([0-9a-f]{16})[0-9a-f]{22}")
_NO_MARK = "0" * 16


class Bookmark(NamedTuple):
    """Done are the games before `start`, and those of the period up to this partition and mark."""

    start: int
    end: int
    partition: int = 0
    mark: str = _NO_MARK

    @classmethod
    def at(cls, time: int) -> Self:
        """Between two periods."""
        return cls(time, time)


@dataclass
class PublicOrder:
    store: Store
    events: EventStore

    async def after(
        self, at: Bookmark, until: int
    ) -> AsyncGenerator[tuple[Summary | None, Bookmark], None]:
        """Each game that had ended by now. None is a step that found no game."""
        if at.end > until:
            return  # Going on would move the bookmark past games that a later export wants.
        until = min(until, self.store.clock() + 1)
        while at.start < until:
            firsts = await self._firsts(at.start)
            if at.end == at.start:
                first = min(firsts.values(), default=until)
                at = Bookmark(at.start, min(first - first % DAY + DAY, until))
            if (wait := min(at.end + SETTLING - self.store.clock(), SETTLING)) > 0:
                for waited in range(0, wait, _PAUSE):
                    yield None, at
                    await asyncio.sleep(min(_PAUSE, wait - waited) / SECOND)
                firsts = await self._firsts(at.start)
            for partition, first in firsts.items():
                if partition >= at.partition and first < at.end:
                    marks = await self._marks(partition, at)
                    ids = sorted(marks, key=marks.__getitem__)
                    for done in range(0, len(ids), _AT_ONCE):
                        for game in await self.events.summaries(ids[done : done + _AT_ONCE]):
                            yield game, Bookmark(at.start, at.end, partition, marks[game.game_id])
            at = Bookmark.at(at.end)
            yield None, at

    def token(self, at: Bookmark, filters: str) -> str:
        """It is signed, since periods of a caller's own choice would tell when each game ended."""
        text = f"{at.start:012x}{at.end:012x}{at.partition:02x}{at.mark}"
        return text + self.store.derive("public export", text, filters).hex()[:22]

    def read_token(self, token: str, filters: str) -> Bookmark:
        if found := _TOKEN.fullmatch(token):
            at = Bookmark(int(found[1], 16), int(found[2], 16), int(found[3], 16), found[4])
            if hmac.compare_digest(token, self.token(at, filters)):
                return at
        raise InvalidRequest(
            phrase(
                "That export can't be resumed here. It must have the same server, player, number "
                "of players and first day as before."
            ),
            field="resume_token",
        )

    async def _firsts(self, since: int) -> dict[int, int]:
        """For each partition that has one, when its first game since then ended."""
        reads = self.store.redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            reads.zrangebyscore(keys.finished(partition), since, "+inf", 0, 1, withscores=True)
        return {n: int(found[0][1]) for n, found in enumerate(await reads.execute()) if found}

    async def _marks(self, partition: int, at: Bookmark) -> dict[str, str]:
        """By id, for the partition's games of the period that aren't done."""
        key = keys.finished(partition)
        found = cast(list[bytes], await self.store.redis.zrangebyscore(key, at.start, f"({at.end}"))
        ids = (member.decode(errors="replace") for member in found)
        marks = ((each, self.store.derive("public order", each).hex()[:16]) for each in ids)
        return {each: mark for each, mark in marks if (partition, mark) > (at.partition, at.mark)}
