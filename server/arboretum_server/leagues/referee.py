"""The jobs that see each pairing through: they make its game, keep its deadline, and record how
the game ended. Each run compares the league with the game as both are now, so a repeat changes
nothing, and a log that a failover has shortened is put right by the next.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import Games
from arboretum_server.leagues.acceptance import Acceptance, awaited
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.jobs import pairing_job
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.notices.announcing import Notices
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.results import record_result
from arboretum_server.leagues.rules import progress
from arboretum_server.leagues.rules.events import Event, TimeGiven
from arboretum_server.leagues.rules.league import League, Offer, Pairing, Stage, Status
from arboretum_server.leagues.rules.levels import seated, without_levels
from arboretum_server.policy import DAY, MINUTE, SECOND, Policy
from arboretum_server.refusals import NoSuchLeague
from arboretum_server.rules import setup
from arboretum_server.rules.events import DeadlineMoved
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Done, Job, Jobs

_LONGEST_WAIT = 10 * MINUTE
"""A game's ending wakes its pairing's job. This catches a wake-up that a failover has lost."""


@dataclass
class Referee:
    games: Games
    leagues: Leagues
    entries: Entries
    acceptance: Acceptance
    notices: Notices
    events: EventStore
    accounts: Accounts
    jobs: Jobs
    policy: Policy

    async def follow_pairing(self, job: Job) -> Done:
        log, number = await self.leagues.load(job.subject), int(job.recipient)
        if number > len(log.league.pairings) or not (offer := log.league.pairing(number).offer):
            return Done()
        league, pairing = log.league, log.league.pairing(number)
        try:
            game = await self.events.load(offer.game_id)
        except NoSuchGame:
            if pairing.stage is not Stage.OPEN:
                return Done()
            game = await self._create(log, pairing, offer)

        if await self._keep_in_step(log, pairing, game):
            return Done(again_at=self.games.commands.clock())
        again_at = self._next_look(league)
        if pairing.stage is not Stage.OPEN:
            if league.status is Status.CANCELLED or pairing.correction:
                await self.games.endings.expire(offer.game_id, not_needed=True)
        elif not game.game.result:
            if await self._send_leavers_away(log, offer, game):
                again_at = self.games.commands.clock() + SECOND
            elif game.game.dealt:
                await self._give_time(offer, game)
            else:
                again_at = min(again_at, await self._await_acceptance(log, offer, game))
        log = await record_result(self.leagues, self.events, log, number)
        still_open = any(each.number == number for each in log.league.open_pairings)
        return Done(again_at=again_at if still_open else None)

    async def follow_game(self, job: Job) -> Done:
        """It also clears away a game that its league has forgotten, as after a failover."""
        game = await self.events.load(job.subject)
        assert game.game.setup.pairing, "only a pairing's game has this job"
        league_id = game.game.setup.pairing.competition
        try:
            league = (await self.leagues.load(league_id)).league
        except NoSuchLeague:
            await self.games.endings.expire(game.game_id, not_needed=True)
            return Done()
        number = league.games.get(game.game_id)
        if number and (game.game.result or game.game.dealt):
            await self.jobs.queue(pairing_job(league_id, number))
        if not awaited(game):
            return Done()
        # The league may yet offer the same game again, so it is left for as long as any other.
        due = await self.acceptance.deadline(league, Offer(game.game_id, (), 0), game)
        pairing = league.pairing(number) if number else None
        offer = pairing.offer if pairing and pairing.stage is Stage.OPEN else None
        if (offer and offer.game_id == game.game_id) or self.games.commands.clock() < due:
            return Done(again_at=max(due, self._next_look(league)))
        await self.games.endings.expire(game.game_id, not_needed=True)
        return Done()

    def _next_look(self, league: League) -> int:
        return self.games.commands.clock() + min(league.settings.per_turn, _LONGEST_WAIT)

    async def _create(self, log: LeagueLog, pairing: Pairing, offer: Offer) -> Log:
        league, settings = log.league, log.league.settings
        accounts = [await self.accounts.get(person) for person in without_levels(offer.people)]
        return await self.games.pairings.create(
            offer.game_id,
            league.organiser,
            [seated(player) for player in offer.people],
            setup.Pairing(
                log.league_id,
                league.name,
                settings.vacation_limit,
                league.season,
                pairing.round,
                settings.extra_time,
                among_bots=settings.for_bots and all(account.is_bot for account in accounts),
            ),
            options=settings.options,
            clock=settings.clock,
            starter=1,
            private=settings.private,
            rated=settings.rated,
            takebacks=settings.takebacks,
        )

    async def _keep_in_step(self, log: LeagueLog, pairing: Pairing, game: Log) -> bool:
        """Records gifts of time, and whether a running game counts. Returns whether it did any."""
        assert pairing.offer
        assert game.game.setup.pairing
        people, changed = pairing.offer.people, False
        events: list[Event] = []
        if pairing.stage is Stage.OPEN:
            events += _gifts(pairing.number, people, game)[pairing.offer.gifts :]
        if game.game.turn:
            playing = [who for seat, who in enumerate(people, 1) if seat not in game.game.leavers]
            counts, recounted = progress.recount(log.league, pairing, playing)
            events += recounted
            # The game comes first, since after a walkover its pairing may get another.
            if changed := counts == game.game.setup.pairing.detached:
                await self.games.pairings.count(game.game_id, counts)
        if events:
            await self.leagues.change(log.league_id, partial(_unless_changed, pairing, events))
        return changed or bool(events)

    async def _send_leavers_away(self, log: LeagueLog, offer: Offer, game: Log) -> bool:
        """Whoever has left the league declines or resigns. Returns whether anybody has.

        A player whom the organiser has removed only ever declines.
        """
        for person in without_levels(offer.people):
            account = await self.accounts.recent(person)
            if (account.disabled or account.deleted) and log.league.plays(person):
                log = await self.entries.withdraw_closed(log.league_id, person)
            elif log.league.settings.bots_only and not (await self.accounts.get(person)).is_bot:
                log = await self.entries.withdraw_unmarked(log.league_id, person)
        leavers = [
            person
            for seat, person in enumerate(offer.people, 1)
            if not log.league.plays(person) and seat not in game.game.leavers
        ]
        for person in leavers:
            removed = log.league.was_removed(person)
            await self.games.seating.withdraw(offer.game_id, person, only_before_deal=removed)
        return bool(leavers)

    async def _await_acceptance(self, log: LeagueLog, offer: Offer, game: Log) -> int:
        """Reminds, or cancels the game, as is due. Returns when to look again."""
        now, league = self.games.commands.clock(), log.league
        deadline = await self.acceptance.deadline(league, offer, game)
        reminder = deadline - min(league.settings.time_to_accept // 4, DAY)
        if now < reminder:
            return reminder
        if now < deadline:
            if not game.game.setup.among_bots:
                await self.notices.remind(log, offer, awaited(game))
            return max(deadline, now + self.policy.sweep_every)
        if not await self.acceptance.mail_is_read(game, deadline):
            return now + self.policy.mailbox_every
        # Meanwhile a mailed vacation or an extension may have come. A seat may have been taken.
        moved = (await self.leagues.load(log.league_id)).league.pairing(league.games[offer.game_id])
        if moved.offer == offer and await self.acceptance.deadline(league, offer, game) <= now:
            await self.games.endings.expire_unless_changed(game)
        return now

    async def _give_time(self, offer: Offer, game: Log) -> None:
        for number, (given, time) in enumerate(offer.extensions):
            request = hashlib.sha256(f"extension {number} {given}".encode()).digest()[:12]
            if not game.entries_of(request):
                await self.games.timeouts.extend(offer.game_id, request, given, time)


def _gifts(number: int, people: Sequence[Person], game: Log) -> list[TimeGiven]:
    return [
        TimeGiven(number, people[event.giver - 1], people[event.seat - 1], event.given)
        for event in (entry.event for entry in game.entries)
        if isinstance(event, DeadlineMoved) and event.giver
    ]


async def _unless_changed(pairing: Pairing, events: list[Event], log: LeagueLog) -> list[Event]:
    return events if pairing in log.league.pairings else []
