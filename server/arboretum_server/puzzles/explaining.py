"""What a move in a puzzle led to, in the reader's language."""

from collections.abc import Sequence

from arboretum.text import words
from arboretum.text.language import tr, tr_plural
from arboretum_server.puzzles.search import is_won
from arboretum_server.rules.cards import Card
from arboretum_server.rules.commands import Action, Plant
from arboretum_server.rules.results import Result, TieBreak


def outcome(result: Result) -> str:
    own, other = result.scores
    if result.tie_break is TieBreak.SHARED:
        return tr(
            "This move ties {total} to {total}, with as many species planted on each side. The win "
            "is shared, and you need it alone.",
            total=own.total,
        )
    if result.tie_break is TieBreak.NOT_NEEDED:
        if is_won(result):
            return tr("This move wins {own} to {other}.", own=own.total, other=other.total)
        return tr("This move loses {own} to {other}.", own=own.total, other=other.total)
    if is_won(result):
        return tr(
            "This move ties {total} to {total}, and wins on species planted, {own} to {other}.",
            total=own.total,
            own=own.species_planted,
            other=other.species_planted,
        )
    return tr(
        "This move ties {total} to {total}, and loses on species planted, {own} to {other}.",
        total=own.total,
        own=own.species_planted,
        other=other.species_planted,
    )


def why_it_wins(won: Result, failed: Result, obvious: Sequence[Action]) -> list[str]:
    """Against the obvious move that comes closest, which leads to `failed`."""
    (own, other), said = won.scores, []
    before = [each.by_species for each in failed.scores]
    for mine, theirs, mine_before, theirs_before in zip(
        own.by_species, other.by_species, *before, strict=True
    ):
        species = words.species_lettered(mine.species)
        if mine.path.points and mine.may_score and not mine_before.may_score:
            said.append(
                tr_plural(
                    "You keep the right to score your {species} path, worth {n} point.",
                    "You keep the right to score your {species} path, worth {n} points.",
                    mine.path.points,
                    species=species,
                )
            )
        if theirs.path.points and theirs_before.may_score and not theirs.may_score:
            said.append(
                tr_plural(
                    "Your hand stops your opponent's {species} path, worth {n} point.",
                    "Your hand stops your opponent's {species} path, worth {n} points.",
                    theirs.path.points,
                    species=species,
                )
            )
        gained = mine.may_score and mine.path.points and theirs.hand_sum + 8 > mine.hand_sum
        stopped = (
            not theirs.may_score and theirs.path.points and theirs.hand_sum + 8 >= mine.hand_sum
        )
        if theirs.eight_cancelled and (gained or stopped):
            one, eight = Card(mine.species, 1), Card(mine.species, 8)
            said.append(tr("Your {one} cancels their {eight}.", one=one, eight=eight))
    [card] = [action.card for action in obvious if isinstance(action, Plant)]
    said.append(
        tr(
            "Planting {card} where it adds most to your paths gives {own} to {other} at best.",
            card=card,
            own=failed.scores[0].total,
            other=failed.scores[1].total,
        )
    )
    return said
