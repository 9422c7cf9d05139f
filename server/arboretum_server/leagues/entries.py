"""A player's side of a league: opening it, joining, leaving, and what follows a closed account."""

import hmac
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from arboretum.text.language import phrase
from arboretum_server.access.leagues import Viewer, may_see, replay_secret
from arboretum_server.accounts.blocks import has_blocked
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.repository import Accounts
from arboretum_server.core.parts import ReportedLeague
from arboretum_server.leagues.eligibility import suits
from arboretum_server.leagues.history import title_of
from arboretum_server.leagues.ids import no_such_league, read_league_id
from arboretum_server.leagues.lists import Lists
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.rules import decide
from arboretum_server.leagues.rules.events import Event, Joined, JoinedNext
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.notation.names import name_key
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import NoSuchLeague, NotInLeague, TooLarge
from arboretum_server.rules.refusals import InvalidSetup
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store

MOST_JOINS = 10
"""Of one league by one player, so that nobody can make its log grow without end."""
_REPORTED_REASONS = 20
_NO_BOTS = phrase("This league is rated, so an account that is a bot can't join.")
_ONLY_BOTS = phrase("This league is for bots only, and your account isn't marked as a bot.")


@dataclass
class Entries:
    store: Store
    leagues: Leagues
    lists: Lists
    accounts: Accounts
    deletions: Deletions
    rates: Rates

    async def open(self, person: Person | None, league_id: str, secret: str) -> LeagueLog:
        return await self.open_for(Viewer(person, secret), league_id)

    async def open_for(self, viewer: Viewer, league_id: str) -> LeagueLog:
        log = await self._with_current_link(league_id)
        self.require_access(log, viewer)
        return log

    async def _with_current_link(self, league_id: str) -> LeagueLog:
        """To read. When a ladder's link is replaced, the old one stops opening past seasons too."""
        log = await self.leagues.load(league_id)
        latest = await self.leagues.latest(log) if log.league.private else log
        if latest.league.links_replaced == log.league.links_replaced:
            return log
        return replace(log, league=replace(log.league, links_replaced=latest.league.links_replaced))

    def require_access(self, log: LeagueLog, viewer: Viewer) -> None:
        """To an outsider, a private league is the same as none."""
        if not may_see(self.store, log.league_id, log.league, viewer):
            raise no_such_league(log.league_id)

    async def opens_replay(self, game: Log, secret: str) -> bool:
        if not (secret and (pairing := game.game.setup.pairing)):
            return False
        try:
            log = await self._with_current_link(pairing.competition)
        except NoSuchLeague:
            return False
        genuine = replay_secret(self.store, log.league_id, log.league)
        return hmac.compare_digest(genuine.encode(), secret.encode())

    async def among(self, people: Collection[Person], name_or_id: str) -> Person:
        for person in (Person(name_or_id), await self.accounts.named(name_key(name_or_id))):
            if person and person in people:
                return person
        raise NotInLeague(
            phrase("Nobody called {name} is in this league.", name=quoted(name_or_id))
        )

    async def join(self, person: Person, league_id: str, request_id: str, secret: str) -> LeagueLog:
        request = request_digest("join league", person, request_id)
        await self.rates.spend("costly", person.account)

        async def decide_on(log: LeagueLog) -> list[Event]:
            self.require_access(log, Viewer(person, secret))
            events = decide.join(log.league, person)
            if events and has_blocked(await self.accounts.get(log.league.organiser), person):
                raise TooLarge(phrase("This league has no place left."))  # A block is never told.
            if events and not suits(await self.accounts.get(person), log.league.settings):
                raise InvalidSetup(_NO_BOTS if log.league.settings.rated else _ONLY_BOTS)
            joins = Joined(person), JoinedNext(person)
            if events and sum(e.event in joins for e in log.entries) >= MOST_JOINS:
                raise TooLarge(
                    phrase("You have joined and left this league too often."), most=MOST_JOINS
                )
            await self.lists.add(log, [person])
            return events

        async def write() -> LeagueLog:
            return await self.leagues.change(read_league_id(league_id), decide_on, request)

        return await self.deletions.unless_deleted(person, write, self.delete)

    async def leave(self, person: Person, league_id: str, request_id: str) -> LeagueLog:
        request = request_digest("leave league", person, request_id)

        async def decide_on(log: LeagueLog) -> list[Event]:
            self.require_access(log, Viewer(person))
            return decide.leave(log.league, person)

        return await self.leagues.change(read_league_id(league_id), decide_on, request)

    async def withdraw_closed(self, league_id: str, person: Person) -> LeagueLog:
        async def decide_on(log: LeagueLog) -> list[Event]:
            return decide.close_account(log.league, person)

        return await self.leagues.change(league_id, decide_on)

    async def withdraw_unmarked(self, league_id: str, person: Person) -> LeagueLog:
        async def decide_on(log: LeagueLog) -> list[Event]:
            return decide.unmark(log.league, person)

        return await self.leagues.change(league_id, decide_on)

    async def blocked(self, person: Person, other: Person) -> None:
        async def decide_on(log: LeagueLog) -> list[Event]:
            return decide.hide_invitation(log.league, person)

        for log in await self.lists.all_of(person):
            if log.league.organiser == other:
                await self.leagues.change(log.league_id, decide_on)

    async def reported(self, person: Person, league_id: str, secret: str) -> ReportedLeague:
        """A player who was removed can still report it, since its reason may be why."""
        log = await self._with_current_link(read_league_id(league_id))
        league = log.league
        if not league.was_removed(person) or person in league.unaware:
            self.require_access(log, Viewer(person, secret))
        reasons = [why for entry in log.entries if (why := getattr(entry.event, "reason", ""))]
        texts = filter(None, [league.name, league.about, *reasons[-_REPORTED_REASONS:]])
        people = {league.organiser, *without_levels(league.players)}
        return ReportedLeague(league.organiser, people, list(texts))

    async def disable(self, person: Person) -> None:
        for log in await self.lists.all_of(person):
            await self.withdraw_closed(log.league_id, person)

    async def delete(self, person: Person) -> None:
        """Their results stay in the standings, as their moves stay in their games."""
        await self.disable(person)
        await self.lists.forget(person)

    async def download(self, person: Person) -> Mapping[str, object]:
        leagues = []
        for log in await self.lists.with_past_seasons(person):
            if not (league := log.league).has_part(person):
                continue
            line = next((each for each in await log.standings() if each.person == person), None)
            membership = league.members.get(person)
            leagues.append(
                {
                    "id": log.league_id,
                    "title": title_of(log),
                    "description": league.about if league.organiser == person else None,
                    "status": league.status.name.lower(),
                    "organiser": league.organiser == person,
                    "membership": membership and membership.name.lower(),
                    "rank": line and line.rank,
                    "points": line and line.points,
                    "games": [p.offer.game_id for p in line.pairings if p.offer] if line else [],
                }
            )
        return {"leagues": leagues}
