"""A player's side of reports: making one, and what becomes of them with the account."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.access.games import admitted, is_player, left_before_deal
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.profiles import shown_about
from arboretum_server.accounts.repository import Accounts
from arboretum_server.core.parts import ReportedLeague
from arboretum_server.games import ChatStore
from arboretum_server.moderation.report_store import ReportStore
from arboretum_server.moderation.stored_pb2 import ChatCopy, Report
from arboretum_server.notation.text import quoted
from arboretum_server.notation.times import iso_time
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import read_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest, spell
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store

_logger = logging.getLogger(__name__)

REASON = limits.Limit(
    2_000, phrase("A report's reason may have at most {most} characters, not {size}.")
)
WHOLE_CHAT = limits.CHAT_BEFORE_DEAL + limits.CHAT_MESSAGES
_ID_LENGTH = 12


@dataclass
class PlayerReports:
    store: Store
    reports: ReportStore
    events: EventStore
    chats: ChatStore
    accounts: Accounts
    deletions: Deletions
    rates: Rates
    league: Callable[[Person, str, str], Awaitable[ReportedLeague]]

    async def report(
        self, person: Person, game_id: str, request_id: str, reason: str, about: str
    ) -> tuple[str, Report]:
        """The report with its id, as its author may know it. A repeat gets the same."""
        reason, request = REASON.text(reason), request_digest("report", person, request_id)
        log = await self.events.load(read_game_id(game_id))
        if not left_before_deal(log, person):
            admitted(log, person)
        report_id = spell(self.store.derive("report", game_id, request.hex())[:_ID_LENGTH])
        if earlier := await self.reports.confirmed(report_id):
            return report_id, _as_told(earlier, log, person)
        accused = (await self._player(log, about, person)).account if about else ""
        await self.rates.spend("reports", person.account)
        chat = ChatCopy()
        for said in await self.chats.messages(game_id, 0, WHOLE_CHAT):
            author = said.author.account
            chat.messages.add(number=said.number, author=author, time=said.time, text=said.text)
        report = Report(
            game=game_id,
            reporter=person.account,
            reason=reason,
            about=accused,
            time=self.store.clock(),
            messages=len(chat.messages),
        )
        report = await self._add(person, report_id, report, chat, "game")
        return report_id, _as_told(report, log, person)

    async def report_without_game(
        self, person: Person, request_id: str, reason: str, about: str, league_id: str, secret: str
    ) -> tuple[str, Report]:
        """Of a league, or with none of a profile."""
        reason, request = REASON.text(reason), request_digest("report", person, request_id)
        league = await self.league(person, league_id, secret) if league_id else None
        report_id = spell(self.store.derive("report", league_id, request.hex())[:_ID_LENGTH])
        if earlier := await self.reports.confirmed(report_id):
            return report_id, Report(time=earlier.time)
        accused = league.organiser if league and not about else await self.accounts.find(about)
        _require_another(accused, person)
        if league and accused not in league.people:
            raise InvalidRequest(
                phrase("Nobody called {name} is in this league.", name=quoted(about)), field="about"
            )
        await self.rates.spend("reports", person.account)
        description = shown_about(await self.accounts.get(accused))
        report = Report(
            league=league_id,
            texts=league.texts if league else filter(None, [description]),
            reporter=person.account,
            reason=reason,
            about=accused.account,
            time=self.store.clock(),
        )
        what = "league" if league else "profile"
        return report_id, Report(
            time=(await self._add(person, report_id, report, ChatCopy(), what)).time
        )

    async def _add(
        self, person: Person, report_id: str, report: Report, chat: ChatCopy, what: str
    ) -> Report:
        write = partial(self.reports.add, report_id, report, chat)
        report = await self.deletions.unless_deleted(person, write, self.forget)
        _logger.warning("A %s was reported. Run: arboretum-server reports %s", what, report_id)
        return report

    async def forget(self, person: Person) -> None:
        """The game and its chat stay reported, since a pest may be why this player is leaving."""

        def erase(report: Report) -> None:
            report.reporter = report.reason = ""

        for report_id in await self.reports.made_by(person):
            await self.reports.update(report_id, erase)

    async def download(self, person: Person) -> list[Mapping[str, object]]:
        """Reports about them are left out, since those would tell who complained."""
        made = sorted((await self.reports.made_by(person)).items(), key=lambda each: each[1].time)
        return [await self._downloaded(*each) for each in made]

    async def _downloaded(self, report_id: str, report: Report) -> Mapping[str, object]:
        about = await self.accounts.get(Person(report.about)) if report.about else None
        return {
            "id": report_id,
            "game": report.game or None,
            "league": report.league or None,
            "time": iso_time(report.time),
            "reason": report.reason,
            "about": about and (about.name or "(deleted)"),
            "closed": iso_time(report.closed),
        }

    async def _player(self, log: Log, name: str, reporter: Person) -> Person:
        person = await self.accounts.find(name)
        _require_another(person, reporter)
        if person not in log.named:
            raise InvalidRequest(
                phrase(
                    "{name} has had no part in this game. Name one of its players, or nobody.",
                    name=quoted(name),
                ),
                field="about",
            )
        return person


def _require_another(accused: Person, reporter: Person) -> None:
    if accused == reporter:
        raise InvalidRequest(phrase("A report can't be about yourself."), field="about")


def _as_told(report: Report, log: Log, author: Person) -> Report:
    """How much was said is for those who may read the chat."""
    return Report(time=report.time, messages=report.messages * is_player(log.game, author))
