"""What a league's organiser does."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from arboretum.text.language import phrase, spoken
from arboretum_server import limits
from arboretum_server.access.leagues import Viewer
from arboretum_server.accounts.blocks import has_blocked
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import Answer, Consent
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.ids import new_league_id, read_league_id
from arboretum_server.leagues.lists import Lists
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.rules import decide
from arboretum_server.leagues.rules.events import (
    Continued,
    Corrected,
    Created,
    Event,
    Extended,
    Invited,
    LinkReplaced,
)
from arboretum_server.leagues.rules.evolve import evolve
from arboretum_server.leagues.rules.league import League
from arboretum_server.leagues.rules.settings import Settings
from arboretum_server.notation.text import one_line
from arboretum_server.refusals import (
    InvalidRequest,
    NoSuchLeague,
    NotInvitable,
    NotOrganiser,
    TooLarge,
)
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import request_digest
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store

NAME = limits.Limit(60, phrase("A league's name may have at most {most} characters, not {size}."))
REASON = limits.Limit(200, phrase("A reason may have at most {most} characters, not {size}."))
INVITED = limits.Limit(
    100, phrase("One invitation to a league may have at most {most} names, not {size}.")
)
MOST_AMENDMENTS = 2_000
"""In one league."""
_AMENDMENTS = Extended | Corrected | LinkReplaced

Decide = Callable[[LeagueLog], Awaitable[Sequence[Event]]]


@dataclass
class OrganiserCommands:
    store: Store
    leagues: Leagues
    lists: Lists
    entries: Entries
    accounts: Accounts
    consent: Consent
    rates: Rates

    async def create(
        self, person: Person, request_id: str, name: str, settings: Settings
    ) -> LeagueLog:
        league_id = new_league_id(self.store, request_digest("league", person, request_id).hex())
        NAME.check(name)
        if not (name := one_line(name)):
            raise InvalidRequest(
                phrase('A league needs a name, such as "Winter league".'), field="name"
            )
        return await self._create(person, league_id, [Created(name, person, settings)])

    async def next_season(self, person: Person, league_id: str, *, start: bool) -> LeagueLog:
        """Nobody is entered who has blocked the organiser, or who could no longer join."""
        last = await self.leagues.load(read_league_id(league_id))
        self._require_organiser(last, person)
        players = []
        for player in last.league.active if last.league.over else ():
            account = await self.accounts.get(player)
            barred = account.disabled or (account.is_bot and last.league.settings.rated)
            if not (barred or account.deleted or has_blocked(account, person)):
                players.append(player)
        created = decide.next_season(last.league, league_id, players)
        starting = (
            decide.start(evolve(None, [(created, 0)])) if start and not last.league.next else []
        )
        next_id = new_league_id(self.store, "after", league_id)
        log = await self._create(person, next_id, [created, *starting])

        async def link(log: LeagueLog) -> list[Event]:
            return [] if log.league.next else [Continued(next_id)]

        await self.leagues.change(league_id, link)
        return log

    async def invite(
        self, person: Person, league_id: str, request_id: str, names: Sequence[str]
    ) -> LeagueLog:
        INVITED.check(names)
        if not names:
            raise InvalidRequest(phrase("Name at least one player to invite."), field="names")

        async def decide_on(log: LeagueLog) -> list[Event]:
            invitations = [await self._invitation(person, name) for name in names]
            events = decide.invite(log.league, list(dict.fromkeys(invitations)))
            await self.rates.spend("invitations", person.account, len(events))
            await self.lists.add(log, (each.person for each in invitations))
            return events

        return await self._act("invite", person, league_id, request_id, decide_on)

    async def replace_link(self, person: Person, league_id: str, request_id: str) -> LeagueLog:
        decide_on = _amending(decide.replace_link)
        return await self._act("replace link of", person, league_id, request_id, decide_on)

    async def start(self, person: Person, league_id: str, request_id: str) -> LeagueLog:
        log = await self._act("start", person, league_id, request_id, _purely(decide.start))
        await self.lists.publish(log)
        return log

    async def remove(
        self, person: Person, league_id: str, request_id: str, player: str, reason: str
    ) -> LeagueLog:
        reason = _reason(reason)

        async def decide_on(log: LeagueLog) -> list[Event]:
            return decide.remove(
                log.league, await self.entries.among(log.league.members, player), reason
            )

        return await self._act("remove", person, league_id, request_id, decide_on)

    async def extend(
        self, person: Person, league_id: str, request_id: str, extension: Extended
    ) -> LeagueLog:
        """A time of 0 is one turn's."""
        number, time, reason = extension.pairing, extension.time, _reason(extension.reason)
        decide_on = _amending(lambda league: decide.extend(league, number, time, reason))
        return await self._act("extend", person, league_id, request_id, decide_on)

    async def correct(
        self, person: Person, league_id: str, request_id: str, correction: Corrected
    ) -> LeagueLog:
        number, ranks, reason = correction.pairing, correction.ranks, _reason(correction.reason)
        decide_on = _amending(lambda league: decide.correct(league, number, ranks, reason))
        return await self._act("correct", person, league_id, request_id, decide_on)

    async def cancel(
        self, person: Person, league_id: str, request_id: str, reason: str
    ) -> LeagueLog:
        reason = _reason(reason)
        decide_on = _purely(lambda league: decide.cancel(league, reason))
        return await self._act("cancel", person, league_id, request_id, decide_on)

    async def _create(self, person: Person, league_id: str, events: list[Event]) -> LeagueLog:
        async def write() -> LeagueLog:
            log = None
            with suppress(NoSuchLeague):
                log = await self.leagues.commands.created_before(league_id)
            if log is None:
                await self.rates.spend("leagues", person.account)
                log = await self.leagues.commands.create(league_id, events)
            await self.lists.add(log, [person, *log.league.players])
            await self.lists.publish(log)
            return log

        return await self.entries.deletions.unless_deleted(person, write, self.entries.delete)

    async def _invitation(self, organiser: Person, name: str) -> Invited:
        person = await self.accounts.find(name)
        answer = await self.consent.to_invitation(organiser, person)
        if answer is Answer.REFUSED:
            name = (await self.accounts.recent(person)).name
            why = phrase(
                "{name} isn't taking invitations from you. You can send them the league's link.",
                name=name,
            )
            raise NotInvitable(why, name=name)
        return Invited(person, answer is Answer.BLOCKED)

    async def _act(
        self, call: str, person: Person, league_id: str, request_id: str, decide_on: Decide
    ) -> LeagueLog:
        request = request_digest(f"{call} league", person, request_id)
        await self.rates.spend("costly", person.account)

        async def as_organiser(log: LeagueLog) -> Sequence[Event]:
            self._require_organiser(log, person)
            return await decide_on(log)

        return await self.leagues.change(read_league_id(league_id), as_organiser, request)

    def _require_organiser(self, log: LeagueLog, person: Person) -> None:
        self.entries.require_access(log, Viewer(person))
        if person != log.league.organiser:
            raise NotOrganiser(phrase("Only the league's organiser can do that."))


def _reason(text: str) -> str:
    REASON.check(text)
    return one_line(text)


def _purely(decide_on: Callable[[League], list[Event]]) -> Decide:
    async def of_log(log: LeagueLog) -> list[Event]:
        return decide_on(log.league)

    return of_log


def _amending(decide_on: Callable[[League], list[Event]]) -> Decide:
    async def of_log(log: LeagueLog) -> list[Event]:
        if sum(isinstance(e.event, _AMENDMENTS) for e in log.entries) >= MOST_AMENDMENTS:
            why = phrase(
                "A league may have at most {most} extensions, corrections and new links.",
                most=spoken().number(MOST_AMENDMENTS),
            )
            raise TooLarge(why, most=MOST_AMENDMENTS)
        return decide_on(log.league)

    return of_log
