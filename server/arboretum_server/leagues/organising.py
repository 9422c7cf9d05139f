"""What a league's organiser does."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from arboretum.text.language import phrase, spoken
from arboretum_server import limits
from arboretum_server.access.leagues import Viewer
from arboretum_server.accounts.blocks import has_blocked
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import Answer, Consent
from arboretum_server.leagues.eligibility import may_return, suits
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.ids import new_league_id, read_league_id
from arboretum_server.leagues.ladders import Ladders
from arboretum_server.leagues.lists import Lists
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.results import record_result, summaries
from arboretum_server.leagues.rules import decide
from arboretum_server.leagues.rules.events import (
    Continued,
    Corrected,
    Created,
    Described,
    Event,
    Extended,
    Invited,
    LinkReplaced,
    SettingsChanged,
    Start,
    Uncorrected,
)
from arboretum_server.leagues.rules.league import League
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.leagues.rules.settings import Settings
from arboretum_server.notation.text import one_line
from arboretum_server.policy import DAY
from arboretum_server.refusals import (
    InvalidRequest,
    NoSuchLeague,
    NotInvitable,
    NotOrganiser,
    TooLarge,
)
from arboretum_server.rules.refusals import InvalidSetup
from arboretum_server.rules.setup import EXTRA_TURNS, Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.ids import request_digest
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store

NAME = limits.Limit(60, phrase("A league's name may have at most {most} characters, not {size}."))
ABOUT = limits.Limit(1_000, phrase("A description may have at most {most} characters, not {size}."))
REASON = limits.Limit(200, phrase("A reason may have at most {most} characters, not {size}."))
INVITED = limits.Limit(
    100, phrase("One invitation to a league may have at most {most} names, not {size}.")
)
MOST_AMENDMENTS = 2_000
"""In one league."""
_AMENDMENTS = Extended | Corrected | Uncorrected | LinkReplaced | Described | SettingsChanged
_FURTHEST_START = 365 * DAY
MOST_LADDERS = 5
"""Of one organiser at a time, since each goes on making games with nobody asking."""

Decide = Callable[[LeagueLog], Awaitable[Sequence[Event]]]


class Changes(NamedTuple):
    """What is None stays as it is."""

    name: str | None = None
    about: str | None = None
    settings: Settings | None = None
    start_at: int | None = None
    """0 for no date. Either way the league no longer starts once everybody has answered."""


@dataclass
class OrganiserCommands:
    store: Store
    leagues: Leagues
    lists: Lists
    entries: Entries
    accounts: Accounts
    consent: Consent
    rates: Rates
    events: EventStore
    ladders: Ladders

    async def create(self, person: Person, request_id: str, wanted: Changes) -> LeagueLog:
        league_id = new_league_id(self.store, request_digest("league", person, request_id).hex())

        async def opening() -> list[Event]:
            return [self._changed(Created("", person, Settings()), wanted)]

        return await self._create(person, league_id, opening)

    async def update(
        self, person: Person, league_id: str, request_id: str, wanted: Changes
    ) -> LeagueLog:
        async def decide_on(log: LeagueLog) -> list[Event]:
            league = log.league
            _require_not_amended_too_often(log)
            old = Created(
                league.name, person, league.settings, about=league.about, start=league.start
            )
            new = self._changed(old, wanted)
            events = decide.update(league, new.name, new.about, new.settings, new.start)
            if (new.settings.rated, new.settings.bots_only) != (
                old.settings.rated,
                old.settings.bots_only,
            ):
                await self._require_suitable(league.players, new.settings)
            if new.settings.repeat and not old.settings.repeat:
                await self._require_room_for_ladder(person)
            if new.start != old.start:
                await self._pay_for_season(league)
            return events

        log = await self._act("update", person, league_id, request_id, decide_on)
        await self.lists.publish(log)
        return log

    async def next_season(
        self, person: Person, league_id: str, wanted: Changes, *, start: bool
    ) -> LeagueLog:
        """With `start`, it starts by itself once everybody has answered."""
        last = await self.leagues.load(read_league_id(league_id))
        self._require_organiser(last, person)
        if last.league.superseded:
            return await self.ladders.follow(last)

        async def opening() -> list[Event]:
            players = await self._stayers(last, wanted.settings or last.league.settings)
            created, *invitations = decide.next_season(last.league, league_id, players)
            assert isinstance(created, Created)
            created = self._changed(created, wanted)
            return [replace(created, start=Start(created.start.at, start)), *invitations]

        next_id = self.leagues.next_id(last)
        log = await self._create(person, next_id, opening)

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
            invitations = [await self._invitation(log.league, name) for name in names]
            events = decide.invite(log.league, list(dict.fromkeys(invitations)))
            await self.rates.spend("invitations", person.account, len(events))
            await self.lists.add(log, (each.person for each in invitations))
            return events

        return await self._act("invite", person, league_id, request_id, decide_on)

    async def replace_link(self, person: Person, league_id: str, request_id: str) -> LeagueLog:
        decide_on = _amending(decide.replace_link)
        return await self._act("replace link of", person, league_id, request_id, decide_on)

    async def start(self, person: Person, league_id: str, request_id: str) -> LeagueLog:
        async def decide_on(log: LeagueLog) -> list[Event]:
            events = decide.start(log.league)
            await self._pay_for_season(log.league)
            return events

        log = await self._act("start", person, league_id, request_id, decide_on)
        await self.lists.publish(log)
        return log

    async def remove(
        self, person: Person, league_id: str, request_id: str, player: str, reason: str
    ) -> LeagueLog:
        reason = _reason(reason)

        async def decide_on(log: LeagueLog) -> list[Event]:
            known = [*log.league.members, *log.league.newcomers]
            return decide.remove(log.league, await self.entries.among(known, player), reason)

        return await self._act("remove", person, league_id, request_id, decide_on)

    async def extend(
        self, person: Person, league_id: str, request_id: str, extension: Extended
    ) -> LeagueLog:
        """A time of 0 is one turn's."""
        number, time, reason = extension.pairing, extension.time, _reason(extension.reason)

        async def decide_on(log: LeagueLog) -> list[Event]:
            _require_not_amended_too_often(log)
            return decide.extend(log.league, number, time, reason, await self._room(log.league))

        return await self._act("extend", person, league_id, request_id, decide_on)

    async def correct(
        self, person: Person, league_id: str, request_id: str, correction: Corrected
    ) -> LeagueLog:
        number, ranks, reason = correction.pairing, correction.ranks, _reason(correction.reason)
        log = await self.leagues.load(read_league_id(league_id))
        self._require_organiser(log, person)
        if number:  # A game that has only just ended keeps its scores too.
            await record_result(self.leagues, self.events, log, number)
        decide_on = _amending(lambda league: decide.correct(league, number, ranks, reason))
        return await self._act("correct", person, league_id, request_id, decide_on)

    async def undo_correction(
        self, person: Person, league_id: str, request_id: str, number: int, reason: str
    ) -> LeagueLog:
        reason = _reason(reason)
        decide_on = _amending(lambda league: decide.undo_correction(league, number, reason))
        return await self._act("correct", person, league_id, request_id, decide_on)

    async def cancel(
        self, person: Person, league_id: str, request_id: str, reason: str
    ) -> LeagueLog:
        reason = _reason(reason)
        decide_on = _purely(lambda league: decide.cancel(league, reason))
        return await self._act("cancel", person, league_id, request_id, decide_on)

    def _changed(self, plan: Created, wanted: Changes) -> Created:
        if wanted.name is not None:
            NAME.check(wanted.name)
            plan = replace(plan, name=one_line(wanted.name))
        if not plan.name:
            raise InvalidRequest(
                phrase('A league needs a name, such as "Winter league".'), field="name"
            )
        if wanted.about is not None:
            plan = replace(plan, about=ABOUT.text(wanted.about))
        if (at := wanted.start_at) is not None:
            if at not in (0, plan.start.at) and not 0 < at - self.store.clock() <= _FURTHEST_START:
                raise InvalidRequest(
                    phrase("A start date must be in the future, and within a year."),
                    field="start_time",
                )
            plan = replace(plan, start=Start(at))
        return replace(plan, settings=wanted.settings or plan.settings)

    async def _stayers(self, last: LeagueLog, settings: Settings) -> list[Person]:
        """Those to invite back: they played to the end, could join, and no block is in the way."""
        league = last.league
        absent = {line.person for line in await last.standings() if line.never_came}
        stayed = [player for player in league.active if player not in absent]
        return [
            player
            for player in without_levels([*stayed, *league.newcomers] if league.over else ())
            if await may_return(self.accounts, player, league.organiser, settings)
        ]

    async def _require_suitable(self, players: Sequence[Person], settings: Settings) -> None:
        for player in without_levels(players):
            if suits(account := await self.accounts.get(player), settings):
                continue
            why = phrase(
                "This league can't be for bots only, since {name} isn't marked as a bot.",
                name=account.name,
            )
            if settings.rated:
                why = phrase(
                    "This league can't be rated, since a program plays the account {name}.",
                    name=account.name,
                )
            raise InvalidSetup(why)

    async def _require_room_for_ladder(self, person: Person) -> None:
        own = (log.league for log in await self.lists.all_of(person))
        going = sum(e.organiser == person and e.settings.repeat > 0 and not e.over for e in own)
        if going >= MOST_LADDERS:
            why = phrase(
                "You may organise at most {most} leagues whose seasons repeat. Stop one first.",
                most=MOST_LADDERS,
            )
            raise TooLarge(why, most=MOST_LADDERS)

    async def _pay_for_season(self, league: League) -> None:
        """A season that came by itself counts as a new league only if the organiser hurries it."""
        if league.inherited.by_itself:
            await self.rates.spend("leagues", league.organiser.account)

    async def _room(self, league: League) -> dict[int, int]:
        """What each running game can still be given, and each of the organiser's own to accept."""
        settings, room = league.settings, {}
        games = await summaries(self.events, league.open_pairings)
        for pairing in league.open_pairings:
            assert pairing.offer
            if (game := games.get(pairing.offer.game_id)) and game.turn:
                room[pairing.number] = max(0, settings.extra_time - game.given)
            elif league.organiser in pairing.present:
                most = max(settings.extra_time, EXTRA_TURNS * settings.time_to_accept)
                given = sum(each.time for each in pairing.offer.extensions)
                room[pairing.number] = max(0, most - given)
        return room

    async def _create(
        self, person: Person, league_id: str, opening: Callable[[], Awaitable[list[Event]]]
    ) -> LeagueLog:
        async def write() -> LeagueLog:
            log = None
            with suppress(NoSuchLeague):
                log = await self.leagues.commands.created_before(league_id)
            if log is None:
                events = await opening()
                if isinstance(events[0], Created) and events[0].settings.repeat:
                    await self._require_room_for_ladder(person)
                await self.rates.spend("leagues", person.account)
                log = await self.leagues.commands.create(league_id, events)
            await self.lists.add(log, log.league.accounts)
            await self.lists.publish(log)
            return log

        return await self.entries.deletions.unless_deleted(person, write, self.entries.delete)

    async def _invitation(self, league: League, name: str) -> Invited:
        organiser, person = league.organiser, await self.accounts.find(name)
        if not suits(account := await self.accounts.get(person), league.settings):
            why = phrase(
                "This league is for bots only, and {name} isn't marked as a bot.", name=account.name
            )
            if league.settings.rated:
                why = phrase(
                    "This league is rated, and a program plays the account {name}.",
                    name=account.name,
                )
            raise NotInvitable(why, name=account.name)
        if has_blocked(await self.accounts.get(organiser), person):
            name = (await self.accounts.recent(person)).name
            why = phrase(
                "You have blocked {name}, who therefore can't join your league.", name=name
            )
            raise NotInvitable(why, name=name)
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
        _require_not_amended_too_often(log)
        return decide_on(log.league)

    return of_log


def _require_not_amended_too_often(log: LeagueLog) -> None:
    if sum(isinstance(e.event, _AMENDMENTS) for e in log.entries) >= MOST_AMENDMENTS:
        why = phrase(
            "A league may have at most {most} changes, extensions, corrections and new links.",
            most=spoken().number(MOST_AMENDMENTS),
        )
        raise TooLarge(why, most=MOST_AMENDMENTS)
