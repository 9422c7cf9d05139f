"""Creating a ladder's next season, and bringing a call that names a past season to the current."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from arboretum_server.accounts.repository import Accounts
from arboretum_server.leagues.eligibility import may_return
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.ids import no_such_league, read_league_id
from arboretum_server.leagues.lists import Lists
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.rules import ladder
from arboretum_server.leagues.rules.events import Continued, Event
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.refusals import LeagueOver, NoSuchLeague


@dataclass
class Ladders:
    leagues: Leagues
    lists: Lists
    entries: Entries
    accounts: Accounts
    clock: Callable[[], int]

    async def follow(self, last: LeagueLog) -> LeagueLog:
        """The season after one that is superseded. Safe to repeat: the link to it comes last."""
        next_id = self.leagues.next_id(last)
        if await self.leagues.exists(next_id):
            log = await self.leagues.commands.created_before(next_id)
        else:
            log = await self._create(last, next_id)
        if last.league.next:
            return log
        await self.lists.add(log, log.league.accounts)
        await self.lists.remove(last, log.league.accounts)
        # An account that was closed meanwhile didn't find this season. An organiser's cancels it.
        for person in log.league.accounts:
            if await self.entries.deletions.begun(person):
                await self.entries.delete(person)
            elif (await self.accounts.get(person)).disabled:
                await self.entries.withdraw_closed(next_id, person)
        dropped = ladder.dropped(last.league, await last.standings())

        async def link(latest: LeagueLog) -> list[Event]:
            return [] if latest.league.next else [Continued(next_id, True, dropped)]

        await self.leagues.change(last.league_id, link)
        return log

    async def in_current_season(
        self, league_id: str, act: Callable[[str], Awaitable[LeagueLog]]
    ) -> LeagueLog:
        """Gives `act` the id of the league itself, unless it is a ladder that has gone on."""
        while True:
            log = await self.leagues.latest(await self.leagues.load(read_league_id(league_id)))
            if log.league.superseded:
                log = await self.follow(log)
            try:
                return await act(log.league_id)
            except NoSuchLeague:  # Another id would tell an outsider that this one is real.
                raise no_such_league(league_id) from None
            except LeagueOver:
                if not (await self.leagues.load(log.league_id)).league.superseded:
                    raise

    async def _create(self, last: LeagueLog, next_id: str) -> LeagueLog:
        league, standings = last.league, await last.standings()
        barred = {
            player
            for player in without_levels(ladder.entered(league))
            if not await may_return(self.accounts, player, league.organiser, league.settings)
        }
        created = ladder.next_season(league, last.league_id, standings, barred, self.clock())
        return await self.leagues.commands.create(next_id, [created])
