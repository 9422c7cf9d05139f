"""The operator's side of reports: listing them, and reading one."""

from dataclasses import dataclass
from typing import NamedTuple

from google.protobuf.message import DecodeError
from redis.asyncio import Redis

from arboretum.text.language import phrase
from arboretum_server.games import Message
from arboretum_server.moderation.game_listing import the_only
from arboretum_server.moderation.paging import Page, read_position, write_token
from arboretum_server.moderation.people import DELETED, read_names
from arboretum_server.moderation.report_store import ReportStore, report_order
from arboretum_server.moderation.stored_pb2 import Report
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.ids import read_id_prefix


class ListedReport(NamedTuple):
    id: str
    report: Report
    reporter: str
    about: str
    """Empty if it is about nobody. Both are their names now."""


@dataclass
class ReportListing:
    redis: Redis
    reports: ReportStore

    async def page(self, size: int, token: str, *, closed: bool) -> Page[ListedReport]:
        """Newest first."""
        after = read_position("report", token)
        found = await self.reports.newest(size + 1, str(after or ""), closed=closed)
        listed = await self._named(found)
        last = listed[size - 1] if listed[size:] else None
        more = write_token("report", report_order(last.id, last.report)) if last else ""
        return Page(listed[:size], more)

    async def whole_id(self, text: str) -> str:
        prefix = read_id_prefix(text.strip())
        found = await self.reports.ids_from(prefix) if prefix else ()
        return the_only(
            found,
            text,
            InvalidRequest(
                phrase(
                    "No report's id begins with {text}. To list them: arboretum-server reports",
                    text=quoted(text),
                )
            ),
        )

    async def read(self, report_id: str) -> tuple[ListedReport, list[Message]]:
        try:
            report, copy = await self.reports.get(report_id), await self.reports.chat(report_id)
        except DecodeError:
            report = None
        if not report:
            raise InvalidRequest(
                phrase(
                    "Report {report_id} is damaged. Run: arboretum-server check",
                    report_id=report_id,
                )
            )
        chat = [Message(m.number, Person(m.author), m.time, m.text, "") for m in copy.messages]
        return (await self._named({report_id: report}))[0], chat

    async def _named(self, reports: dict[str, Report]) -> list[ListedReport]:
        ids = (each for report in reports.values() for each in (report.reporter, report.about))
        names = await read_names(self.redis, map(Person, filter(None, ids)))

        def name(account_id: str, otherwise: str) -> str:
            return names[Person(account_id)].name if account_id else otherwise

        return [
            ListedReport(report_id, report, name(report.reporter, DELETED), name(report.about, ""))
            for report_id, report in reports.items()
        ]
