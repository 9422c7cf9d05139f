"""An account's insights as the API's messages. Each takes a fixed number of reads."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from arboretum.v1 import insight_service_pb2 as pb
from arboretum.v1.game_service_pb2 import GameOutcome
from arboretum.v1.review_service_pb2 import DecisionKind
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.games import Outcome
from arboretum_server.insights.entries import ALL, WHOLE, GameList, is_reviewed, month_of
from arboretum_server.insights.repository import InsightStore
from arboretum_server.insights.stored_pb2 import Entry
from arboretum_server.notation.names import Names
from arboretum_server.refusals import wrong_page_token
from arboretum_server.rules.setup import Bot, Person
from arboretum_server.views.players import BOT_LEVELS, seated
from arboretum_server.views.times import timestamp

_MONTHS, _OPPONENTS, _REVIEWED, _UNREVIEWED = 12, 20, 20, 3
_TALLY = (Outcome.WON, Outcome.SHARED, Outcome.LOST)
_LOSSES = (GameList.DRAWS, GameList.PLANTS, GameList.DISCARDS)
_MEASURES = (*_TALLY, *_LOSSES, "scored", "built", "unscored", "reviewable", "reviewed")


@dataclass
class InsightReader:
    store: InsightStore
    profiles: Profiles
    clock: Callable[[], int]

    async def insights(self, person: Person) -> pb.Insights:
        months = _latest_months(self.clock())
        people, how_many = await self.store.opponents(person, _OPPONENTS)
        groups, rivals = [ALL, *map(month_of, months)], [*BOT_LEVELS, *(p.account for p in people)]
        wanted = [f"{group}:{name}" for group in groups for name in _MEASURES]
        wanted += [f"{group}:{name}" for group in rivals for name in _TALLY]
        totals = await self.store.totals(person, [*wanted, f"{ALL}:open", f"{ALL}:solved"])
        names = await self.profiles.names_of(people)

        def against(who: Person | Bot, group: str) -> pb.Insights.Opponent:
            return pb.Insights.Opponent(player=seated([who], names)[0], tally=_tally(totals, group))

        bots = [against(Bot(level), level) for level in BOT_LEVELS]
        insights = pb.Insights(
            figures=_figures(totals, ALL),
            bots=[each for each in bots if each.tally.games],
            opponents=[against(who, who.account) for who in people],
            opponents_size=how_many,
            reviewed=(await self.games(person, GameList.REVIEWED, _REVIEWED)).games,
            unreviewed=(await self.games(person, GameList.UNREVIEWED, _UNREVIEWED)).games,
            open_mistakes=totals[f"{ALL}:open"],
            solved_mistakes=totals[f"{ALL}:solved"],
        )
        for month in months:
            if (figures := _figures(totals, month_of(month))).tally.games:
                start = timestamp(1000 * int(month.timestamp()))
                insights.months.add(start_time=start, figures=figures)
        return insights

    async def games(
        self, person: Person, name: GameList, size: int, token: str = ""
    ) -> pb.ListInsightGamesResponse:
        if token and not re.fullmatch(name + ":[0-9]{7}:[0-9]{14}:[0-9a-z]{12}", token):
            raise wrong_page_token()
        entries, more = await self.store.page(person, name, size, token)
        return pb.ListInsightGamesResponse(games=await self.shown(entries), next_page_token=more)

    async def shown(self, entries: Mapping[str, Entry]) -> list[pb.InsightGame]:
        names = await self.profiles.names_of(who for e in entries.values() for who in _opponents(e))
        return [_game(game_id, entry, names) for game_id, entry in entries.items()]


def _latest_months(now: int) -> list[datetime]:
    today = datetime.fromtimestamp(now // 1000, UTC)
    months = [datetime(today.year, today.month, 1, tzinfo=UTC)]
    while len(months) < _MONTHS:
        months.append((months[-1] - timedelta(days=1)).replace(day=1))
    return months


def _tally(totals: Counter[str], group: str) -> pb.Tally:
    won, shared, lost = (totals[f"{group}:{name}"] for name in _TALLY)
    return pb.Tally(games=won + shared + lost, won=won, shared=shared, lost=lost)


def _figures(totals: Counter[str], group: str) -> pb.InsightFigures:
    of = {name: totals[f"{group}:{name}"] for name in _MEASURES}
    scored, reviewed = of["scored"], of["reviewed"]
    return pb.InsightFigures(
        tally=_tally(totals, group),
        scored_games=scored,
        path_points=of["built"] / (scored or 1),
        unscored_points=of["unscored"] / (scored or 1),
        reviewable_games=of["reviewable"],
        reviewed_games=reviewed,
        losses=_losses(*(of[name] / reviewed for name in _LOSSES)) if reviewed else None,
    )


def _losses(draws: float, plants: float, discards: float) -> pb.Losses:
    return pb.Losses(draws=draws / WHOLE, plants=plants / WHOLE, discards=discards / WHOLE)


def _opponents(entry: Entry) -> list[Person | Bot]:
    return [Person(who.account) if who.account else Bot(who.bot_level) for who in entry.opponents]


def _game(game_id: str, entry: Entry, names: Names) -> pb.InsightGame:
    found = entry.findings
    # With the caller's seat among them, since a bot's name can have its seat's number.
    players: list[Person | Bot | None] = [*_opponents(entry)]
    players.insert(entry.seat - 1, None)
    game = pb.InsightGame(
        game_id=game_id,
        end_time=timestamp(entry.time),
        seat=entry.seat,
        opponents=filter(None, seated(players, names)),
        outcome=GameOutcome.Value(f"GAME_OUTCOME_{entry.outcome.upper()}"),
        path_points=entry.path_points,
        unscored_points=entry.unscored_points,
        losses=_losses(found.draws, found.plants, found.discards) if is_reviewed(entry) else None,
    )
    for each in found.mistakes:
        game.mistakes.add(
            revision=each.revision,
            turn=each.turn,
            kind=DecisionKind.values()[each.number + 1],
            cost=each.cost / WHOLE,
            solved=each.solved,
        )
    return game
