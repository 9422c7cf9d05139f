"""A review or a hint in words."""

from collections.abc import Iterable, Sequence
from textwrap import wrap

from arboretum.text import words
from arboretum.text.language import tr
from arboretum.text.words import Heading, percent
from arboretum.v1 import review_service_pb2 as pb
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.reasons_pb2 import Lead, Reason
from arboretum.v1.review_service_pb2 import Hint, JudgeMoveResponse, Mistake, Review

LEADS = "Estimated chance of the right to score, if the hands were shown now:"

_BAR_WIDTH = 40
_REASON_WIDTH = 68
_DECISIONS = ("first draw", "second draw", "plant and discard")


def review_sheet(review: Review, game: GameView) -> list[str]:
    who = words.name(game, review.seat)
    if not review.turns:
        return [f"{who} made no move in this game, so there is nothing to review."]
    costly = {mistake.turn for mistake in review.mistakes}
    lines: list[str] = [Heading(f"The chance of winning after each turn of {who}")]
    for each in review.turns:
        bar = ("#" * round(_BAR_WIDTH * each.win_chance)).ljust(_BAR_WIDTH, ".")
        mark = "  <- costly" if each.turn in costly else ""
        lines.append(f"  Turn {each.turn:2}  {bar} {percent(each.win_chance):>4}{mark}")
    for mistake in review.mistakes:
        lines += ["", *_mistake(mistake)]
    if not review.mistakes:
        lines += ["", "No decision was clearly a mistake."]
    return [*lines, "", f"These are the hard bot's estimates, from what {who} could know then."]


def turn_notes(review: Review, game: GameView, turn: int) -> list[str]:
    """What a replay says of one turn: nothing, unless it was the reviewed seat's."""
    who = words.name(game, review.seat)
    chances = [each.win_chance for each in review.turns if each.turn == turn]
    notes = [f"Review: the chance of winning for {who} is now {percent(c)}." for c in chances]
    notes += [row for each in review.turns if each.turn == turn for row in leads(each.leads)]
    for mistake in sorted(review.mistakes, key=lambda each: len(each.lead_up)):
        if mistake.turn == turn:
            notes += [verdict(mistake), *(f"  {each}" for each in why(mistake.reasons))]
    return notes


def verdict(mistake: Mistake) -> str:
    game, (kept, possible) = mistake.game, chances(mistake)
    which = f" as the {decision(mistake)}" if len(mistake.lead_up) < 2 else ""
    return (
        f'After "{move(mistake.played, game)}"{which} the chance of winning was {kept}'
        f'{_luck(mistake)}. After "{move(mistake.better, game)}" it would have been {possible}.'
    )


def decision(mistake: Mistake) -> str:
    return _DECISIONS[min(len(mistake.lead_up), 2)]


def chances(mistake: Mistake) -> tuple[str, str]:
    """After the played move and the better one."""
    return percent(mistake.win_chance), percent(mistake.better_win_chance)


def why(reasons: Iterable[Reason]) -> list[str]:
    """As a list that fits 80 columns beside a label."""
    return [
        row
        for reason in reasons
        for row in wrap(reason.text, _REASON_WIDTH, initial_indent="- ", subsequent_indent="  ")
    ]


def odds_by_species(several: Iterable[Lead]) -> str:
    return "  ".join(f"{words.LETTERS[each.species]} {percent(each.chance)}" for each in several)


def leads(several: Sequence[Lead]) -> list[str]:
    return [LEADS, f"  {odds_by_species(several)}"] if several else []


def hint_sheet(hint: Hint, game: GameView | None) -> list[str]:
    lines: list[str] = []
    for place, each in enumerate(hint.candidates, 1):
        chance = percent(each.win_chance)
        lines.append(Heading(f"{place}. {move(each.actions, game)}: about {chance} to win"))
        lines += [f"   Compared with move {each.rival}:"] if each.rival else []
        lines += [f"   {text}" for text in why(each.reasons)]
    return [*lines, "", *leads(hint.leads)] if hint.leads else lines


def comparison(judged: JudgeMoveResponse) -> str:
    """The server sends this. All else here is for the terminal, and so in English."""
    known, played = judged.decision, percent(judged.decision.win_chance)
    others = tr("The move played had {played}.", played=played)
    if known.better:
        best = percent(known.better_win_chance)
        others = tr("The move played had {played}, and the best {best}.", played=played, best=best)
    return f"{_judgement(judged.verdict, percent(judged.win_chance))} {others}"


def _judgement(verdict: pb.MoveVerdict.ValueType, chance: str) -> str:
    match verdict:
        case pb.MOVE_VERDICT_BEST:
            return tr("That is as good as the best move found: {chance} to win.", chance=chance)
        case pb.MOVE_VERDICT_BETTER:
            return tr(
                "That is better than the move played, but not the best: {chance} to win.",
                chance=chance,
            )
        case pb.MOVE_VERDICT_SAME:
            return tr("That is about as good as the move played: {chance} to win.", chance=chance)
    return tr("That is worse than the move played: {chance} to win.", chance=chance)


def move(actions: Iterable[Action], game: GameView | None = None) -> str:
    """With the game as it was before them, a draw from a pile names its card."""
    return ", ".join(
        f"{words.action(action)} ({words.card(game.seats[action.draw_pile.seat - 1].pile[-1])})"
        if game and action.HasField("draw_pile")
        else words.action(action)
        for action in actions
    )


def fork_command(mistake: Mistake) -> str:
    game = mistake.game
    return f"arboretum fork {game.id} --turn {mistake.turn - 1} --as {game.viewer_seat} --bot hard"


def _luck(mistake: Mistake) -> str:
    """Why the chance after a draw can differ from the turn's."""
    return " before the card was seen" if mistake.played[0].HasField("draw_deck") else ""


def _odds_before(mistake: Mistake) -> list[str]:
    if not mistake.leads:
        return []
    half = 5 if len(mistake.leads) > 8 else 8
    rows = odds_by_species(mistake.leads[:half]), odds_by_species(mistake.leads[half:])
    return [*rows, "(estimated, for the right to score with that hand)"]


def _mistake(mistake: Mistake) -> list[str]:
    game, (kept, possible) = mistake.game, chances(mistake)
    title = (
        f"Turn {mistake.turn}, {decision(mistake)}: {kept} to win{_luck(mistake)}, "
        f"where {possible} was possible"
    )
    rows = [
        ("Hand:", words.cards(game.seats[game.viewer_seat - 1].hand)),
        *(("" if at else "Odds:", text) for at, text in enumerate(_odds_before(mistake))),
        ("After:", move(mistake.lead_up)),
        ("Played:", move(mistake.played, game)),
        ("Better:", move(mistake.better, game)),
        ("Why:", "The better move, compared with the one played:"),
        *(("", text) for text in why(mistake.reasons)),
        ("Try it:", fork_command(mistake)),
    ]
    lines = words.columns([row for row in rows if row[1]])
    return [Heading(title), *(f"  {each}" for each in lines)]
