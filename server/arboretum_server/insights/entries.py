"""What one game means for one account, and what that adds to its totals and lists."""

from collections import Counter
from datetime import UTC, datetime
from enum import StrEnum, auto

from arboretum_server.bots.reviews.reading import decisions_of
from arboretum_server.games import counted_seats, outcome_for
from arboretum_server.insights import keys
from arboretum_server.insights.stored_pb2 import Entry, Findings
from arboretum_server.rules.setup import Bot, Person
from arboretum_server.store.games.log import Log
from arboretum_server.store.games.summaries import summarise
from arboretum_server.store.keys import KeyKind
from arboretum_server.store.stored_pb2 import Review

WHOLE = 10_000
"""A certain win, in the unit of stored chances."""
ALL = "all"
"""The group of totals that has every game. The others are months, accounts and bots' levels."""

Sums = Counter[tuple[KeyKind, str]]
"""By sorted set and member: its score, or in the lists 1."""


class GameList(StrEnum):
    DRAWS = auto()
    PLANTS = auto()
    DISCARDS = auto()
    UNSCORED = auto()
    REVIEWED = auto()
    UNREVIEWED = auto()
    MISTAKES = auto()


def findings_of(review: Review, earlier: Findings | None) -> Findings:
    """A mistake that was solved stays so, if the review is made again."""
    solved = {each.revision for each in earlier.mistakes if each.solved} if earlier else set()
    found = Findings(tag=review.tag)
    for each in sorted(decisions_of(review), key=lambda each: -each.cost):
        if not each.better:
            continue
        cost = round(WHOLE * each.cost)
        if len(each.played) == 1:
            found.draws += cost
        else:
            plant, discard = (a != b for a, b in zip(each.played, each.better, strict=True))
            by_plant = cost // 2 if plant and discard else cost * plant
            found.plants += by_plant
            found.discards += cost - by_plant
        if each.mistake:
            found.mistakes.add(
                revision=each.revision,
                turn=each.turn,
                number=each.number,
                cost=cost,
                solved=each.revision in solved,
            )
    return found


def entry_of(log: Log, seat: int, findings: Findings | None, *, hinted: bool) -> Entry | None:
    """For one of the `lone_seats`."""
    game, summary = log.game, summarise(log)
    person, counted = game.place(seat).player, seat in counted_seats(summary)
    assert game.result
    assert isinstance(person, Person)
    if not counted and not (findings and findings.mistakes):
        return None
    entry = Entry(
        time=summary.time,
        seat=seat,
        outcome=str(outcome_for(summary, person)),
        counted=counted,
        findings=findings,
    )
    for who in game.players:
        if isinstance(who, Bot):
            entry.opponents.add(bot_level=who.level)
        elif isinstance(who, Person) and who != person:
            entry.opponents.add(account=who.account)
    # A leaver's paths are partly the work of the bot that played on.
    if counted and game.result.scores and seat not in game.leavers:
        score = game.result.scores[seat - 1]
        entry.scored, entry.reviewable = True, not hinted
        entry.path_points = sum(line.path.points for line in score.by_species)
        entry.unscored_points = entry.path_points - score.total
    return entry


def is_reviewed(entry: Entry) -> bool:
    return entry.reviewable and entry.HasField("findings")


def month_of(time: datetime) -> str:
    return f"{time:%Y-%m}"


def sums_of(game_id: str, entry: Entry | None) -> Sums:
    sums: Sums = Counter()
    if entry is None:
        return sums
    found, ranks = entry.findings, {}
    for mistake in found.mistakes:
        sums[keys.totals, f"{ALL}:{'solved' if mistake.solved else 'open'}"] += 1
        if not mistake.solved:
            ranks[GameList.MISTAKES] = 0

    measures = {entry.outcome: 1} if entry.counted else {}
    if entry.scored:
        measures |= {"scored": 1, "built": entry.path_points, "unscored": entry.unscored_points}
        ranks[GameList.UNSCORED] = entry.unscored_points
    if entry.reviewable:
        measures["reviewable"] = 1
        ranks[GameList.REVIEWED if is_reviewed(entry) else GameList.UNREVIEWED] = 0
    if is_reviewed(entry):
        losses = {
            GameList.DRAWS: found.draws,
            GameList.PLANTS: found.plants,
            GameList.DISCARDS: found.discards,
        }
        measures |= {"reviewed": 1} | {str(name): lost for name, lost in losses.items()}
        ranks |= losses

    for group in (ALL, month_of(datetime.fromtimestamp(entry.time // 1000, UTC))):
        sums.update({(keys.totals, f"{group}:{name}"): n for name, n in measures.items() if n})
    for account, level in {
        (who.account, who.bot_level) for who in entry.opponents if entry.counted
    }:
        sums[keys.totals, f"{account or level}:{entry.outcome}"] += 1
        if account:
            sums[keys.opponents, account] += 1
    sums.update(
        (keys.lists, f"{name}:{n:07d}:{entry.time:014d}:{game_id}") for name, n in ranks.items()
    )
    return sums
