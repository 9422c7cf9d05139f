"""The hard bot's hints and reviews. The table has no coordinates, so a cell is told by a tree."""

from collections.abc import Sequence

from rich.text import Text

from arboretum.text import review as wording
from arboretum.text import words
from arboretum.v1.cards_pb2 import Action, Cell
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.reasons_pb2 import Lead, Reason
from arboretum.v1.replay_service_pb2 import Frame
from arboretum.v1.review_service_pb2 import Hint, Mistake, Review
from arboretum_client.tui.drawing.cards import Look
from arboretum_client.tui.drawing.text import BOLD, FAINT, HIGHLIGHT, Lines, line, spaced


def hinted(hint: Hint, game: GameView, look: Look) -> Text:
    offer = ("  Press h again to see why.", FAINT) if hint.candidates else ""
    return line(("Hint: ", BOLD), _move(hint.actions, game, look), ".", offer)


def candidates(hint: Hint, game: GameView, look: Look) -> Lines:
    lines = []
    for place, each in enumerate(hint.candidates, 1):
        chance = (words.percent(each.win_chance), BOLD)
        title = line(f"{place}. ", _move(each.actions, game, look), ": about ", chance, " to win")
        rival = [line((f"Compared with move {each.rival}:", FAINT))] if each.rival else []
        lines += [title, *rival, *_reasons(each.reasons), line()]
    return [*lines, *_leads(hint.leads)][:-1]


def explained(mistakes: Sequence[Mistake], look: Look) -> Lines:
    lines = []
    for each in mistakes:
        played = line("Played: ", _move(each.played, each.game, look), ".")
        lines += [
            played,
            _verdict(each, look),
            *_reasons(each.reasons),
            line(),
            *_leads(each.leads),
        ]
    return lines[:-1]


def _reasons(reasons: Sequence[Reason]) -> Lines:
    return [line("- ", reason.text) for reason in reasons]


def _leads(leads: Sequence[Lead]) -> Lines:
    if not leads:
        return []
    return [line((wording.LEADS, FAINT)), line(wording.odds_by_species(leads)), line()]


def notes(review: Review | None, frame: Frame, look: Look) -> Lines:
    """At least two lines, so that the trees stay put."""
    if review is None:
        return []
    verdicts = [_verdict(each, look) for each in review.mistakes if each.turn == frame.turn]
    lines = verdicts or [_summary(review, frame)]
    for each in review.turns:
        if each.turn == frame.turn and frame.ends_turn and each.leads:
            odds = wording.odds_by_species(each.leads)
            lines.append(line(("Right to score (est.): ", FAINT), odds))
    return lines + [line()] * (2 - len(lines))


def _summary(review: Review, frame: Frame) -> Text:
    who = words.name(frame.game, review.seat)
    if not review.finished:
        return line(f"The hard bot is reviewing {who}'s turns: {review.progress:.0%} done.")
    for each in review.turns:
        if each.turn == frame.turn and frame.ends_turn:
            return line(f"{who} is now ", (words.percent(each.win_chance), BOLD), " to win.")
    found = words.count(len(review.mistakes), "clear mistake")
    return line((f"Review of {who}: {found}. Below is the chance of winning.", FAINT))


def _verdict(mistake: Mistake, look: Look) -> Text:
    drew = mistake.better[0].WhichOneof("kind") in ("draw_deck", "draw_pile")
    which = f" as the {'second' if mistake.lead_up else 'first'} draw" if drew else ""
    kept, possible = wording.chances(mistake)
    return line(
        (" Better ", HIGHLIGHT),
        " ",
        _move(mistake.better, mistake.game, look),
        f"{which}: ",
        (possible, BOLD),
        f" to win, not {kept}.",
    )


def _move(actions: Sequence[Action], game: GameView, look: Look) -> Text:
    return spaced((_action(action, game, look) for action in actions), ", ")


def _action(action: Action, game: GameView, look: Look) -> Text:
    match action.WhichOneof("kind"):
        case "draw_deck":
            return line("draw from the deck")
        case "draw_pile":
            seat = action.draw_pile.seat
            return line("take ", look.chip(game.seats[seat - 1].pile[-1]), f" from pile {seat}")
        case "plant":
            card = look.chip(action.plant.card)
            return line("plant ", card, _place(action.plant.cell, game, look))
    return line("discard ", look.chip(action.discard.card))


def _place(cell: Cell, game: GameView, look: Look) -> Text:
    if not (tree := words.neighbour(cell, game)):
        return line()
    sides = {(-1, 0): "left of", (1, 0): "right of", (0, -1): "above", (0, 1): "below"}
    return line(f" {sides[cell.x - tree.cell.x, cell.y - tree.cell.y]} ", look.chip(tree.card))
