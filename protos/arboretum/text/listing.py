"""A list of games."""

from collections.abc import Sequence
from datetime import UTC, tzinfo
from itertools import compress
from textwrap import wrap

from arboretum.text import terms, words
from arboretum.text.language import phrase, phrase_in, tr, tr_in
from arboretum.v1.game_pb2 import STATUS_WAITING, GameSummary
from arboretum.v1.scores_pb2 import (
    CANCEL_CAUSE_AGREED,
    CANCEL_CAUSE_ANNULLED,
    CANCEL_CAUSE_EXPIRED,
    ENDING_CANCELLED,
    ENDING_FORFEITED,
    ENDING_SCORED,
)
from arboretum.v1.setup_pb2 import ORIGIN_IMPORTED

_PLACES = {2: phrase("came second"), 3: phrase("came third"), 4: phrase("came fourth")}
_CANCELLED = {
    CANCEL_CAUSE_EXPIRED: phrase_in("outcome", "expired"),
    CANCEL_CAUSE_AGREED: phrase_in("outcome", "called off"),
    CANCEL_CAUSE_ANNULLED: phrase_in("outcome", "annulled"),
}
_INDENT = " " * 4


def listing(games: Sequence[GameSummary], width: int | None = None) -> list[str]:
    rows = [
        (game.id, players(game), state(game), words.time_left(game.deadline), last_move(game))
        for game in games
    ]
    lines = words.columns(list(zip(*filter(any, zip(*rows, strict=True)), strict=True)))
    return _with_terms(lines, games, width)


def lobby(games: Sequence[GameSummary], width: int | None = None) -> list[str]:
    return _with_terms(words.columns([(game.id, players(game)) for game in games]), games, width)


def _with_terms(rows: Sequence[str], games: Sequence[GameSummary], width: int | None) -> list[str]:
    """With no width, as in a pipe, each game keeps to one line."""
    waiting = [game.status == STATUS_WAITING for game in games]
    column = max(map(words.cell_len, compress(rows, waiting)), default=0)
    lines = []
    for row, game, joinable in zip(rows, games, waiting, strict=True):
        offer = ["calling off is offered"] if game.call_off_seats else []
        if game.takeback_awaits_me:
            offer.append("a takeback awaits your answer")
        said = "; ".join(terms.in_full(game) if joinable else offer + terms.in_brief(game))
        whole = f"{row}{' ' * (column - words.cell_len(row))}  {said}".rstrip()
        if width is None or words.cell_len(whole) <= width:
            lines.append(whole)
        else:
            lines += [row, *wrap(said, width, initial_indent=_INDENT, subsequent_indent=_INDENT)]
    return lines


def last_move(game: GameSummary) -> str:
    if not game.last_move:
        return ""
    planted, *rest = game.last_move
    discard = "".join(f", discarded {words.card(event.discarded.card)}" for event in rest)
    seat = game.seats[planted.planted.seat - 1]
    who = f"{seat.player.name}'s seat" if seat.left else seat.player.name
    return f"{who} planted {words.card(planted.planted.card)}{discard}"


def history(games: Sequence[GameSummary]) -> list[str]:
    return words.columns(
        [
            (
                game.id,
                _day(game),
                f"{outcome(game)} (with hints)" if game.hints_used else outcome(game),
                _scores(game),
                "; ".join(filter(None, [terms.origin(game), *terms.stakes(game)])),
            )
            for game in games
        ]
    )


def _day(game: GameSummary) -> str:
    if game.origin != ORIGIN_IMPORTED:
        return game.update_time.ToDatetime(UTC).astimezone().date().isoformat()
    # In UTC, as the record has it: a date with no time would fall a day early in the west.
    dated = game.HasField("played_time")
    return game.played_time.ToDatetime(UTC).date().isoformat() if dated else "undated"


def outcome(game: GameSummary) -> str:
    if game.ending == ENDING_CANCELLED:
        return str(_CANCELLED.get(game.cancellation.cause) or tr_in("outcome", "cancelled"))
    mine = [seat for seat in game.seats if seat.mine]
    forfeit = game.ending == ENDING_FORFEITED
    winners = [seat for seat in game.seats if seat.rank == 1]
    if len(mine) != 1:
        names = [tr("seat {seat}", seat=s.seat) if mine else s.player.name for s in winners]
        return _won(names, forfeit)
    # Translators: the labels with the context "outcome" say how a game ended for the reader.
    if mine[0].left:
        return tr_in("outcome", "timed out") if mine[0].timed_out else tr_in("outcome", "resigned")
    if mine[0].rank == 1 and len(winners) == 1:
        return tr_in("outcome", "won by forfeit") if forfeit else tr_in("outcome", "won")
    if mine[0].rank == 1:
        return tr("shared the win by forfeit") if forfeit else tr("shared the win")
    return tr_in("outcome", "lost") if len(game.seats) == 2 else str(_PLACES[mine[0].rank])


def _won(winners: Sequence[str], forfeit: bool) -> str:
    who = words.listed(winners)
    if len(winners) == 1:
        return tr("{name} won by forfeit", name=who) if forfeit else tr("{name} won", name=who)
    return tr("{names} won by forfeit", names=who) if forfeit else tr("{names} won", names=who)


def _scores(game: GameSummary) -> str:
    if game.ending != ENDING_SCORED:
        return players(game)
    return ", ".join(f"{seat.player.name} {seat.total}" for seat in game.seats)


def players(game: GameSummary, zone: tzinfo | None = None) -> str:
    return ", ".join(
        words.player(seat.player, zone)
        or seat.invited.name
        or (tr("(guest)") if seat.guest else tr("(free)"))
        for seat in game.seats
    )


def state(game: GameSummary) -> str:
    if game.invited:
        return tr("you are invited")
    if game.status == STATUS_WAITING:
        return tr("waiting for players")
    if game.my_turn:
        return tr("your turn (turn {turn})", turn=game.turn.number)
    if all(seat.left for seat in game.seats if seat.mine):
        timed_out = any(seat.timed_out for seat in game.seats if seat.mine)
        return tr("you ran out of time") if timed_out else tr("you have resigned")
    name = game.seats[game.turn.seat - 1].player.name
    return tr("{name}'s turn (turn {turn})", name=name, turn=game.turn.number)
