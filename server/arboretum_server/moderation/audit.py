"""The audit log: what the operator has done, in order."""

import secrets
from typing import NamedTuple, cast

from arboretum_server.moderation import keys
from arboretum_server.moderation.paging import Page, read_token, write_token
from arboretum_server.notation.text import one_line
from arboretum_server.rules.setup import Person
from arboretum_server.store.redis.scripts import script
from arboretum_server.store.store import Store


class AuditEntry(NamedTuple):
    number: int
    time: int
    act: str
    subject: Person | str
    detail: str


class Audit:
    def __init__(self, store: Store) -> None:
        self._redis, self._clock = store.redis, store.clock
        self._add = script(store.redis, "moderation/audit")

    async def record(self, act: str, subject: Person | str = "", detail: str = "") -> None:
        """Call it once the act is done. The log is kept for good, so it must get no secret.

        `act` is the command's name. An account is given as a Person, so that its entries follow it
        through a change of name.
        """
        account, other = (subject.account, "") if isinstance(subject, Person) else ("", subject)
        args: list[str | int] = [secrets.token_hex(8), "time", self._clock(), "act", act]
        args += ["account", account, "subject", one_line(other), "detail", one_line(detail)]
        await self._add([keys.audit()], args)

    async def page(self, size: int, token: str) -> Page[AuditEntry]:
        """Newest first."""
        after = read_token("audit", token, "[1-9][0-9]{0,15}")
        start = f"({after}-0" if after else "+"
        found = await self._redis.xrevrange(keys.audit(), start, count=size + 1)
        entries = [_entry(*each) for each in cast(list[tuple[bytes, dict[bytes, bytes]]], found)]
        more = write_token("audit", entries[size - 1].number) if entries[size:] else ""
        return Page(entries[:size], more)


def _entry(entry_id: bytes, raw: dict[bytes, bytes]) -> AuditEntry:
    fields = {name.decode(): value.decode(errors="replace") for name, value in raw.items()}
    subject = Person(fields["account"]) if fields["account"] else fields["subject"]
    number = int(entry_id.partition(b"-")[0])
    return AuditEntry(number, int(fields["time"]), fields["act"], subject, fields["detail"])
