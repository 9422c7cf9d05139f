"""What an account has done with the puzzles, and which one suits it next."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple, cast

from redis.asyncio import Redis

from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.records import read_accounts
from arboretum_server.maintenance.schema import Inspection
from arboretum_server.notation.times import iso_time
from arboretum_server.puzzles import keys
from arboretum_server.puzzles.collection import Puzzle, puzzles
from arboretum_server.puzzles.search import Grade, Theme
from arboretum_server.rules.setup import Person
from arboretum_server.store.store import Store

_STEPS_A_GRADE = 3


class Outcome(StrEnum):
    MISSED = "missed"
    SHOWN = "shown"
    SOLVED = "solved"


class Attempt(NamedTuple):
    number: int
    outcome: Outcome
    time: int


_MEMBER = re.compile(rf"([1-9][0-9]{{0,8}}):({'|'.join(Outcome)})".encode())


class Progress:
    def __init__(self, attempts: Sequence[Attempt] = ()) -> None:
        """Oldest first. Each first try is a step up or down, and three steps make a grade."""
        self.first: dict[int, Outcome] = {}
        self.solved: set[int] = set()
        shown, steps = set(), 0
        for number, outcome, _ in attempts:
            if number not in self.first:
                self.first[number] = outcome
                steps += 1 if outcome is Outcome.SOLVED else -1
                steps = min(max(steps, 0), _STEPS_A_GRADE * len(Grade) - 1)
            if outcome is Outcome.SHOWN:
                shown.add(number)
            elif outcome is Outcome.SOLVED and number not in shown:
                self.solved.add(number)
        self.grade = Grade(1 + steps // _STEPS_A_GRADE)


def next_puzzle(after: int, theme: Theme | None, progress: Progress | None) -> Puzzle:
    """The first in order, going round from the last to the first.

    An account gets an untried one of its grade or else the nearest, and when it has tried them
    all, an unsolved one.
    """
    in_order = [*puzzles()[after:], *puzzles()[:after]]
    fitting = [p for p in in_order if p.number != after and (not theme or theme in p.themes)]
    if progress is None:
        return fitting[0]
    tried, solved, grade = progress.first, progress.solved, progress.grade
    return min(fitting, key=lambda p: (p.number in tried, p.number in solved, abs(p.grade - grade)))


@dataclass
class Attempts:
    """Only the first time of each puzzle's each outcome is kept, so a repeat changes nothing."""

    store: Store
    deletions: Deletions

    async def add(self, person: Person, number: int, outcome: Outcome) -> None:
        key, member = keys.progress(person.account), {f"{number}:{outcome}": self.store.clock()}
        write = partial(self.store.redis.zadd, key, member, nx=True)
        await self.deletions.unless_deleted(person, write, self.delete)

    async def progress(self, person: Person) -> Progress:
        return Progress(await self._of(person))

    async def disable(self, person: Person) -> None:
        """Nobody else sees its progress."""

    async def delete(self, person: Person) -> None:
        await self.store.redis.delete(keys.progress(person.account))

    async def download(self, person: Person) -> Mapping[str, object]:
        return {
            "puzzles": [
                {"number": number, "outcome": outcome.value, "time": iso_time(time)}
                for number, outcome, time in await self._of(person)
            ]
        }

    async def _of(self, person: Person) -> list[Attempt]:
        return [
            Attempt(int(found[1]), Outcome(found[2].decode()), int(time))
            for member, time in await _members(self.store.redis, person.account)
            if (found := _MEMBER.fullmatch(member))
        ]


async def check(run: Inspection, account_id: str) -> None:
    where, person = f"the puzzles of account {account_id}", Person(account_id)
    account = (await read_accounts(run.redis, [person]))[person]
    if account.deleted or not account.name:
        if run.repairs(where, "the account is gone"):
            await run.redis.delete(keys.progress(account_id))
    elif not all(_MEMBER.fullmatch(member) for member, _ in await _members(run.redis, account_id)):
        run.repairs(where, "an entry can't be read", repairable=False)


async def _members(redis: Redis, account_id: str) -> list[tuple[bytes, float]]:
    found = await redis.zrange(keys.progress(account_id), 0, -1, withscores=True)
    return cast(list[tuple[bytes, float]], found)
