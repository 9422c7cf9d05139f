"""Insights, for the terminal, and so in English."""

from collections.abc import Sequence
from datetime import UTC

from arboretum.text import words
from arboretum.text.words import Heading, count
from arboretum.v1 import insight_service_pb2 as pb
from arboretum.v1.game_service_pb2 import GameOutcome

_BAR_WIDTH = 30


def insight_sheet(insights: pb.Insights) -> list[str]:
    of = insights.figures
    if not of.tally.games:
        return ["You have no finished game that counts. Imports and forks don't."]
    lines = [Heading("Chance of winning lost per game"), *_losses(of)]
    if len(insights.reviewed) > 1:
        lines += ["", Heading("In your latest reviewed games"), *_chart(insights.reviewed)]
    lines += ["", Heading("Paths that you didn't get to score"), _unscored(of)]
    records = [
        (each.player.name, *_tally(each.tally)) for each in (*insights.bots, *insights.opponents)
    ]
    heading = ("Record", "Games", "Won", "Shared", "Lost")
    lines += ["", *_table(heading, [("All games", *_tally(of.tally)), *records])]
    if more := insights.opponents_size - len(insights.opponents):
        lines.append(f"  and {count(more, 'more opponent')}")
    if insights.months:
        months = ("Month (UTC)", *heading[1:], "Unscored", "Chance lost")
        lines += ["", *_table(months, list(map(_month, insights.months)))]
    return lines


def game_list(games: Sequence[pb.InsightGame]) -> list[str]:
    heading = ("Game", "Ended", "Result", "Unscored", "Draws", "Plants", "Discards", "Against")
    rows = [
        (
            game.game_id,
            day(game),
            GameOutcome.Name(game.outcome).removeprefix("GAME_OUTCOME_").lower(),
            f"{game.unscored_points} of {game.path_points}",
            *(
                words.percent(lost) if game.HasField("losses") else "-"
                for lost in _each(game.losses)
            ),
            against(game),
        )
        for game in games
    ]
    first, *rest = words.columns([heading, *rows])
    return [Heading(first), *rest]


def day(game: pb.InsightGame) -> str:
    return f"{game.end_time.ToDatetime(UTC).astimezone():%Y-%m-%d}"


def against(game: pb.InsightGame) -> str:
    return ", ".join(each.name for each in game.opponents)


def _losses(of: pb.InsightFigures) -> list[str]:
    if not of.reviewed_games:
        return ["  This is known only for reviewed games, and none of yours counts yet."]
    names = ("By draws", "By plants", "By discards")
    rows = list(zip(names, map(words.percent, _each(of.losses)), strict=True))
    basis = (
        f"This is known only for reviewed games: {of.reviewed_games:,} of the "
        f"{of.reviewable_games:,} that you played out without hints."
    )
    return [f"  {line}" for line in (*words.columns(rows), basis)]


def _chart(latest: Sequence[pb.InsightGame]) -> list[str]:
    most = max(sum(_each(game.losses)) for game in latest) or 1
    rows = [
        (
            game.game_id,
            day(game),
            f"{words.percent(lost):>4}",
            "#" * round(_BAR_WIDTH * lost / most),
        )
        for game in reversed(latest)
        for lost in [sum(_each(game.losses))]
    ]
    return [f"  {line}" for line in words.columns(rows)]


def _unscored(of: pb.InsightFigures) -> str:
    if not of.scored_games:
        return "  You haven't played a game to the scoring yet."
    return (
        f"  {of.unscored_points:.1f} of the {of.path_points:.1f} points that you build per game, "
        f"over {count(of.scored_games, 'scored game')}."
    )


def _month(month: pb.Insights.Month) -> tuple[str, ...]:
    of, lost = month.figures, words.percent(sum(_each(month.figures.losses)))
    return (
        f"{month.start_time.ToDatetime(UTC):%Y-%m}",
        *_tally(of.tally),
        f"{of.unscored_points:.1f} ({of.scored_games:,} scored)" if of.scored_games else "-",
        f"{lost} ({of.reviewed_games:,} reviewed)" if of.reviewed_games else "-",
    )


def _each(losses: pb.Losses) -> tuple[float, float, float]:
    return losses.draws, losses.plants, losses.discards


def _tally(tally: pb.Tally) -> list[str]:
    return [f"{n:,}" for n in (tally.games, tally.won, tally.shared, tally.lost)]


def _table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    first, *rest = words.columns([heading, *((f"  {row[0]}", *row[1:]) for row in rows)])
    return [Heading(first), *rest]
