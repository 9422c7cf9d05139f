"""The score sheet: each species, the totals, and who won and why."""

from collections.abc import Mapping, Sequence

from arboretum.text import invitations, words
from arboretum.text.language import tr, tr_in, tr_plural
from arboretum.text.story import departure
from arboretum.text.words import Heading
from arboretum.v1 import scores_pb2 as pb
from arboretum.v1.cards_pb2 import Card
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.setup_pb2 import LEAVE_CAUSE_RESIGNED


def result_sheet(game: GameView) -> list[str]:
    """Its last line is the verdict."""
    if game.result.ending == pb.ENDING_SCORED:
        return [*_scores(_players(game), _leavers(game)), "", Heading(verdict(game))]
    rows = [f"  {row}" for row in words.columns(ranking(game))]
    return [*rows, "", Heading(verdict(game))] if rows else [Heading(verdict(game))]


def sheet(players: Sequence[pb.PlayerScore], tie_break: pb.TieBreak.ValueType) -> list[str]:
    return [*_scores(players, {}), "", Heading(_verdict(players, tie_break))]


def _scores(players: Sequence[pb.PlayerScore], left: Mapping[int, str]) -> list[str]:
    lines: list[str] = []
    by_species = list(zip(*(player.species for player in players), strict=True))
    rows = [
        (player.name, *phrases(line))
        for group in by_species
        for player, line in zip(players, group, strict=True)
    ]
    aligned = iter(words.columns(rows))
    for group in by_species:
        lines.append(Heading(words.species(group[0].species)))
        for line in group:
            lines.append(f"  {next(aligned)}")
            if points := sum_of_points(line):
                lines.append(f"      {points}")
    ranks = words.columns(_ranking(players, left))
    return [*lines, "", Heading("Totals"), *(f"  {row}" for row in ranks)]


def ranking(game: GameView) -> list[tuple[str, ...]]:
    """A row for each player, the best first: the rank, the name, and what decided it."""
    left = _leavers(game)
    if game.result.ending == pb.ENDING_SCORED:
        return _ranking(_players(game), left)
    ranked = _ranked(_players(game))
    return [(f"{p.rank}.", p.name, left.get(p.seat) or tr_in("ranking", "stayed")) for p in ranked]


def verdict(game: GameView) -> str:
    """Who won, and how."""
    if game.result.ending == pb.ENDING_CANCELLED:
        return cancellation(game)
    if game.result.ending == pb.ENDING_SCORED:
        return " ".join([verdict_by_points(game), *departures(game)])
    return " ".join([_by_forfeit(_players(game)), *departures(game)])


def verdict_by_points(game: GameView) -> str:
    return _verdict(_players(game), game.result.tie_break)


def is_in_rematch(game: GameView, seat: int) -> bool:
    """Not whoever left while the game went on, as long as two seats remain.

    There is no rematch if one of those who remain has deleted their account.
    """
    left = list(_leavers(game))
    gone = left[:-1] if game.result.ending == pb.ENDING_FORFEITED else left
    if game.result.cancellation.cause == pb.CANCEL_CAUSE_LEFT:
        gone = [other for other in game.result.cancellation.seats if other != seat]
    rest = [each for each in game.seats if each.seat not in gone]
    seats = rest if len(rest) >= 2 else game.seats
    deleted = any(each.player.deleted or each.invited.deleted for each in seats)
    return not deleted and any(each.seat == seat for each in seats)


def departures(game: GameView, you: int = 0) -> list[str]:
    """A sentence for each player who left a game that has ended."""
    sentences = [departure(game, seat, game.seats[seat - 1].left, you) for seat in _leavers(game)]
    if sentences and game.result.ending == pb.ENDING_SCORED:
        sentences.append(tr("A bot played on, but whoever leaves ranks below those who stay."))
    return sentences


def cancellation(game: GameView) -> str:
    """Why the game has no result."""
    why = game.result.cancellation
    note = why.note if why.note.endswith((".", "!", "?")) else f"{why.note}."
    if why.cause == pb.CANCEL_CAUSE_AGREED:
        return tr("The game was called off by agreement, and has no result.")
    if why.cause == pb.CANCEL_CAUSE_ANNULLED and why.note:
        return tr("The operator annulled the game, so it has no result: {reason}", reason=note)
    if why.cause == pb.CANCEL_CAUSE_ANNULLED:
        return tr("The operator annulled the game, so it has no result.")
    if why.cause == pb.CANCEL_CAUSE_EXPIRED and why.note:
        return tr("The game was cancelled before the deal: {reason}", reason=note)
    if why.cause == pb.CANCEL_CAUSE_EXPIRED:
        invited = (game.seats[seat - 1].invited.name or tr("a guest") for seat in why.seats)
        names = words.listed(list(dict.fromkeys(invited)))
        return tr("The invitation expired, since {names} didn't answer in time.", names=names)
    if why.cause == pb.CANCEL_CAUSE_LEFT and why.seats:
        seat = game.seats[why.seats[0] - 1]
        if name := seat.player.name:
            return tr("The game was cancelled before the deal, since {name} left.", name=name)
        name = seat.invited.name or tr("a guest")
        if game.setup.HasField("pairing") and not why.reason:
            return tr(
                "The game was cancelled before the deal, since {name} declined or is no longer in "
                "the league.",
                name=name,
            )
        said = tr("The game was cancelled before the deal, since {name} declined.", name=name)
        return " ".join([said, *invitations.why_cancelled(game)])
    if any(seat.hand_size for seat in game.seats):
        return tr("The game was cancelled.")
    return tr("The game was cancelled before the deal.")


def totals(game: GameView, result: pb.Result) -> str:
    """Such as "ana 17, ben 12"."""
    return ", ".join(f"{words.name(game, player.seat)} {player.total}" for player in result.players)


def explanation(line: pb.SpeciesScore) -> str:
    """A row of the sheet as one line of prose, for where columns can't be lined up."""
    said = f"{words.species(line.species)}: {', '.join(filter(None, phrases(line)))}"
    return f"{said} ({sum_of_points(line)})" if sum_of_points(line) else said


def _players(game: GameView) -> Sequence[pb.PlayerScore]:
    """With names that tell the seats apart."""
    result = pb.Result()
    result.CopyFrom(game.result)
    for player in result.players:
        player.name = words.name(game, player.seat)
    return result.players


def _leavers(game: GameView) -> dict[int, str]:
    """How each left, by seat, in the order of leaving."""
    return {
        # Translators: these two, and "stayed", are notes beside a player's name in a ranking.
        seat.seat: tr_in("ranking", "resigned")
        if seat.left == LEAVE_CAUSE_RESIGNED
        else tr_in("ranking", "ran out of time")
        for seat in sorted(game.seats, key=lambda seat: seat.left_revision)
        if seat.left
    }


def _ranked(players: Sequence[pb.PlayerScore]) -> list[pb.PlayerScore]:
    return sorted(players, key=lambda player: player.rank)


def _ranking(players: Sequence[pb.PlayerScore], left: Mapping[int, str]) -> list[tuple[str, ...]]:
    return [
        (
            f"{p.rank}.",
            p.name,
            words.points(p.total),
            _planted(p),
            left.get(p.seat, ""),
        )
        for p in _ranked(players)
    ]


def phrases(line: pb.SpeciesScore) -> tuple[str, str, str]:
    """The hand, what it earns, and the path."""
    eight = words.card(Card(species=line.species, value=8))
    held = tr("hand {sum}", sum=line.hand_sum)
    if line.eight_cancelled:
        held = tr("hand {sum} ({eight} cancelled)", sum=line.hand_sum, eight=eight)
    path, points = words.cards(line.path), line.path_points
    if line.may_score:
        return held, tr_plural("scores {n}", "scores {n}", points), path or tr("no path")
    lost = tr("{cards} (worth {points})", cards=path, points=points) if path else ""
    return held, tr("can't score"), lost


def sum_of_points(line: pb.SpeciesScore) -> str:
    """How a path's points add up. Empty unless it scores, and has a bonus."""
    bonuses, earned = line.bonuses, []
    if bonuses.same_species:
        earned.append(tr("+{points} all one species", points=bonuses.same_species))
    if bonuses.starts_with_one:
        earned.append(tr("+{points} starts with 1", points=bonuses.starts_with_one))
    if bonuses.ends_with_eight:
        earned.append(tr("+{points} ends with 8", points=bonuses.ends_with_eight))
    if not (earned and line.may_score):
        return ""
    return ", ".join([tr_plural("{n} tree", "{n} trees", len(line.path)), *earned])


def _planted(player: pb.PlayerScore) -> str:
    return tr_plural("{n} species planted", "{n} species planted", player.species_planted)


def _by_forfeit(players: Sequence[pb.PlayerScore]) -> str:
    winners = [player.name for player in players if player.winner]
    if len(winners) == 1:
        return tr("{name} wins by forfeit.", name=winners[0])
    return tr("{names} share the win by forfeit.", names=words.listed(winners))


def _verdict(players: Sequence[pb.PlayerScore], tie_break: pb.TieBreak.ValueType) -> str:
    best, winners = _ranked(players)[0], [player.name for player in players if player.winner]
    points, planted = words.points(best.total), _planted(best)
    if len(winners) > 1:
        return tr(
            "{names} share the win, with {points} and {species_planted} each.",
            names=words.listed(winners),
            points=points,
            species_planted=planted,
        )
    if tie_break == pb.TIE_BREAK_MOST_SPECIES:
        return tr(
            "{name} wins the tie at {points}, with {species_planted}.",
            name=best.name,
            points=points,
            species_planted=planted,
        )
    return tr("{name} wins with {points}.", name=best.name, points=points)
