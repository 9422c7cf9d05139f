"""A league as one viewer sees it, with the names, games and deadlines that it takes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from arboretum.text.leagues import description
from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.player_service_pb2 import Rating
from arboretum.v1.setup_pb2 import Player
from arboretum_server.access.leagues import Viewer, link_secret_for, replay_secret
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.leagues import history, news
from arboretum_server.leagues.acceptance import Acceptance
from arboretum_server.leagues.api import views
from arboretum_server.leagues.jobs import start_date
from arboretum_server.leagues.log import Entry, LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.results import summaries
from arboretum_server.leagues.rules.events import Membership
from arboretum_server.leagues.rules.league import Pairing, Stage, Status
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.leagues.rules.standings import Standing
from arboretum_server.links import Links
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.store import Store
from arboretum_server.views import players
from arboretum_server.views.times import timestamp

_MOST_INVITED = 100


@dataclass
class LeagueViews:
    store: Store
    leagues: Leagues
    events: EventStore
    profiles: Profiles
    acceptance: Acceptance
    links: Links
    ratings: Callable[[Person, Sequence[Person]], Awaitable[dict[Person, Rating]]]

    async def league(self, log: LeagueLog, viewer: Viewer) -> pb.League:
        league, league_id, person = log.league, log.league_id, viewer.person
        lines = await log.standings() if league.status is Status.ENDED else []
        winners = [line.person for line in lines[: news.LEADERS] if line.winner]
        names = await self.profiles.names_of([league.organiser, *winners])
        organising, settings = person == league.organiser, views.settings(league.settings)
        secret = link_secret_for(self.store, league_id, league, viewer)
        known = person and (league.has_part(person) or person not in league.unaware)
        writer, forming = (
            await self.profiles.accounts.recent(league.organiser),
            league.status is Status.FORMING,
        )
        return pb.League(
            id=league_id,
            name=history.name_of(log),
            season=league.season,
            title=history.title_of(log),
            organiser=players.person(league.organiser, names),
            settings=settings,
            status=pb.LeagueStatus.Value(f"LEAGUE_STATUS_{league.status.name}"),
            players=len(league.players),
            round=league.round,
            rounds=league.rounds,
            pairings=len(league.pairings),
            settled_pairings=sum(each.settled for each in league.pairings),
            winners=[views.player(winner, names) for winner in winners],
            membership=views.MEMBERSHIPS[league.members.get(person) if person and known else None],
            organising=organising,
            url=self.links.league(league_id, secret),
            secret=secret,
            replay_secret=replay_secret(self.store, league_id, league),
            previous_league_id=league.previous,
            next_league_id=league.next,
            create_time=timestamp(log.entries[0].time),
            revision=league.revision,
            description=description(settings),
            about="" if writer.disabled or writer.deleted else history.typed(league, league.about),
            start_time=timestamp(start_date(league)),
            starts_when_answered=forming and league.start.when_answered,
            start_missed=forming and league.start_missed,
            in_next_season=person is not None
            and league.status is Status.RUNNING
            and league.stays(person),
            current_league_id=(await self.leagues.latest(log)).league_id,
        )

    async def standings(
        self, log: LeagueLog, lines: Sequence[Standing], viewer: Viewer, *, cells: bool = False
    ) -> list[pb.LeagueStanding]:
        league, names = log.league, await self.profiles.names_of(line.person for line in lines)
        messages = [views.standing(league, line, names, viewer.person) for line in lines]
        ratings = await self.ratings(viewer.person, without_levels(names)) if viewer.person else {}
        for line, message in zip(lines, messages, strict=True):
            if line.person in ratings:
                message.rating.CopyFrom(ratings[line.person])
        if cells:
            positions = {line.person: line.position for line in await log.standings()}
            games = await self._open_games([each for line in lines for each in line.pairings])
            for line, message in zip(lines, messages, strict=True):
                row = (views.cell(league, p, line.person, positions, games) for p in line.pairings)
                message.cells.extend(row)
                await asyncio.sleep(0)  # A large table would otherwise hold up other calls.
        return messages

    async def pairings(
        self, log: LeagueLog, pairings: Sequence[Pairing], viewer: Viewer
    ) -> list[pb.LeaguePairing]:
        people = {who for each in pairings for who in each.players}
        names, games = await self.profiles.names_of(people), await self._open_games(pairings)
        away = {who for who in people if await self.profiles.has_vacation(who)}
        secret = replay_secret(self.store, log.league_id, log.league)
        messages = []
        for each in pairings:
            messages.append(message := views.pairing(log.league, each, names, viewer.person, games))
            if message.has_replay:
                message.replay_url = self.links.replay(message.game_id, secret)
            if each.offer and message.state == pb.LEAGUE_PAIRING_STATE_INVITED:
                game = await self.events.load(each.offer.game_id)
                deadline = await self.acceptance.deadline(log.league, each.offer, game)
                message.deadline.FromMilliseconds(deadline)
            if viewer.person not in each.players and away.intersection(each.players):
                message.ClearField("deadline")  # It would tell when the vacation ends.
        return messages

    async def records(
        self, log: LeagueLog, entries: Sequence[Entry], viewer: Viewer
    ) -> list[pb.LeagueRecord]:
        people = (who for entry in entries for who in history.concerned(log.league, entry.event))
        names = await self.profiles.names_of(people)
        return [views.record(log.league, entry, names, viewer.person) for entry in entries]

    async def invited(self, log: LeagueLog, viewer: Viewer) -> list[Player]:
        league = log.league
        if viewer.person != league.organiser or league.status is not Status.FORMING:
            return []
        people = [who for who, part in league.members.items() if part is Membership.INVITED]
        names = await self.profiles.names_of(people[:_MOST_INVITED])
        return list(filter(None, (players.person(who, names) for who in names)))

    async def _open_games(self, pairings: Sequence[Pairing]) -> views.Games:
        return await summaries(self.events, [each for each in pairings if each.stage is Stage.OPEN])
