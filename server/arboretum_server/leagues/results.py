"""Keeping the results that a league has recorded the same as those that its games' logs hold."""

from contextlib import suppress

from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.rules import progress
from arboretum_server.leagues.rules.events import Event, Played
from arboretum_server.leagues.rules.league import League, Pairing
from arboretum_server.rules.results import Ending
from arboretum_server.store.errors import NoSuchGame, UnreadableLog
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.summaries import Summary

_AT_ONCE = 50


async def unrecorded(events: EventStore, league: League, number: int) -> list[Event]:
    """Nothing, if the game is missing or unreadable: what was recorded is then all there is."""
    if number <= len(league.pairings) and (offer := league.pairing(number).offer):
        with suppress(NoSuchGame, UnreadableLog):
            game = (await events.load(offer.game_id)).game
            return progress.report(league, league.pairing(number), game.result, game.leavers)
    return []


async def record_result(
    leagues: Leagues, events: EventStore, log: LeagueLog, number: int
) -> LeagueLog:
    async def decide_on(latest: LeagueLog) -> list[Event]:
        return await unrecorded(events, latest.league, number)

    while await decide_on(log):
        log = await leagues.change(log.league_id, decide_on)
    return log


async def summaries(events: EventStore, pairings: list[Pairing]) -> dict[str, Summary]:
    """Of their games, by id. They are read a few at a time, so that other calls get their turn."""
    ids = list(dict.fromkeys(each.offer.game_id for each in pairings if each.offer))
    found: dict[str, Summary] = {}
    for start in range(0, len(ids), _AT_ONCE):
        found |= {s.game_id: s for s in await events.summaries(ids[start : start + _AT_ONCE])}
    return found


async def in_doubt(events: EventStore, league: League) -> list[int]:
    """The pairings whose games' summaries don't show what was recorded. Their logs decide."""
    games = await summaries(events, league.pairings)
    return [
        pairing.number
        for pairing in league.pairings
        if pairing.offer
        and (game := games.get(pairing.offer.game_id))
        and not _agrees(league, pairing, game)
    ]


def _agrees(league: League, pairing: Pairing, game: Summary) -> bool:
    if not isinstance(played := pairing.outcome, Played):
        return game.ending is (Ending.CANCELLED if pairing.settled else None)
    totals = tuple(seat.total for seat in game.seats) if game.ending is Ending.SCORED else ()
    left = tuple(number for number, seat in enumerate(game.seats, 1) if seat.left)
    left = left if totals and not league.first_edition else ()
    return played == Played(pairing.number, tuple(seat.rank for seat in game.seats), totals, left)
