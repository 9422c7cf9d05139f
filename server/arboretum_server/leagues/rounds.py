"""The jobs that move a league on: they start it, offer games, pair each Swiss round, and end it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import Pairings
from arboretum_server.leagues.jobs import start_date
from arboretum_server.leagues.ladders import Ladders
from arboretum_server.leagues.lists import Lists
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.pairing.process import pair_aside
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.results import in_doubt, record_result
from arboretum_server.leagues.rules import decide, progress
from arboretum_server.leagues.rules.events import Ended, Event
from arboretum_server.leagues.rules.league import League, Pairing
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.jobs import Done, Job
from arboretum_server.store.store import Store


@dataclass
class Rounds:
    store: Store
    leagues: Leagues
    lists: Lists
    events: EventStore
    pairings: Pairings
    accounts: Accounts
    ladders: Ladders

    async def start(self, job: Job) -> Done:
        log = await self.leagues.change(job.subject, self._offers)
        return Done(again_at=start_date(log.league))

    async def advance(self, job: Job) -> Done:
        """Every append makes this job due again, so one step at a time is enough."""
        log = await self.leagues.change(job.subject, self._offers)
        await self.lists.publish(log)
        if log.league.superseded and not log.league.next:
            await self.ladders.follow(log)
        if progress.all_settled(log.league):
            # A round must not be built on a result that a failover has taken back.
            for number in await in_doubt(self.events, log.league):
                log = await record_result(self.leagues, self.events, log, number)
        if progress.all_settled(log.league):
            # Pairing can take a second, so it doesn't make the league's other commands wait.
            await self.leagues.commands.execute(log.league_id, partial(self._next_step, log))
        return Done()

    async def _offers(self, log: LeagueLog) -> list[Event]:
        def game_id(pairing: Pairing, people: Sequence[Person]) -> str:
            """If a shortened log leads to the same table again, that gets the same game."""
            key = ":".join([str(pairing.round), *(person.account for person in people)])
            key += f":{pairing.rescheduled}" if pairing.rescheduled else ""
            return self.pairings.game_id(log.league_id, key)

        league = log.league
        return progress.due_start(league, self.store.clock()) or progress.offers(league, game_id)

    async def _next_step(self, checked: LeagueLog, log: LeagueLog) -> list[Event]:
        league = log.league
        if log.head != checked.head:
            return []
        if not progress.has_another_round(league):
            return [*await self._closed_accounts(league), Ended()]
        lots = self.store.derive("league lots", log.league_id).hex()
        entrants = await asyncio.to_thread(progress.entrants, league, lots)
        tables = await pair_aside(list(entrants.values()), league.settings.table_size)
        return [progress.next_round(league, list(entrants), tables)]

    async def _closed_accounts(self, league: League) -> list[Event]:
        """Any that the league hasn't heard of, so that none of them wins it."""
        players = without_levels(league.players)
        accounts = await asyncio.gather(*map(self.accounts.get, players))
        return [
            event
            for person, account in zip(players, accounts, strict=True)
            if account.disabled or account.deleted
            for event in decide.close_account(league, person)
        ]
