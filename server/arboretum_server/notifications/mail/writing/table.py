"""A game as the blocks of a letter. The words are those of `arboretum.text`."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo

from arboretum.text import durations, sheet, table, terms, words
from arboretum.text.language import ENGLISH, phrase, spoken, tr, tr_plural
from arboretum.text.story import story
from arboretum.v1 import game_pb2 as pb
from arboretum.v1.cards_pb2 import Card
from arboretum.v1.events_pb2 import DEADLINE_CAUSE_HOLD
from arboretum.v1.game_pb2 import GameView, SeatView
from arboretum.v1.scores_pb2 import ENDING_SCORED, TIE_BREAK_NOT_NEEDED
from arboretum_server.notifications.mail.writing.blocks import Block, Grid, Hand, Quote, Score

_PROSPECTS = {
    pb.PROSPECT_CERTAIN: phrase("yours, if you keep these"),
    pb.PROSPECT_OPEN: phrase("still open"),
    pb.PROSPECT_LOST: phrase("out of reach"),
}
_FIRST_TURNS = 3
_SCORING = phrase(
    "A species is scored only by whoever has the highest sum of it in hand. Their best path earns "
    "a point a tree, doubled for four or more of one species, with 1 more for starting with a 1 "
    "and 2 more for ending with an 8."
)


def is_practised(game: GameView) -> bool:
    """Whether the viewer has had the first turns of this game, whose letters explain more."""
    return (
        bool(game.viewer_seat) and len(game.seats[game.viewer_seat - 1].arboretum) >= _FIRST_TURNS
    )


def lay_out(
    game: GameView,
    zone: tzinfo,
    notes: str = "",
    chat: Sequence[str] = (),
    *,
    button: Sequence[Block] = (),
    instructions: Sequence[Block] = (),
) -> Iterator[Block]:
    """All that it takes to play the turn, with what is needed first on a phone's first screen."""
    if game.HasField("result"):
        yield from _ranking(game)
        yield from (*button, *instructions, Quote(tr("Chat"), chat))
        if table.dealt(game):
            yield from _score_sheet(game)
            yield from (_grid(game, seat, zone) for seat in _viewer_first(game))
            yield _happened(game, zone)
    elif not table.dealt(game):
        yield from (*button, *instructions, setting(game, zone))
    else:
        news = [_happened(game, zone), *button, Quote(tr("Chat"), chat)]
        grids = [_grid(game, seat, zone) for seat in _viewer_first(game)]
        if is_practised(game):
            yield from (*news, Hand(game), grids.pop(0))
        else:
            yield from [Hand(game), *news] if game.viewer_seat else news
        deck = tr_plural("Deck: {n} card", "Deck: {n} cards", game.deck_size)
        yield Quote(tr("Deck and piles"), [deck, *piles(game)])
        yield from (*instructions, *grids)
        yield Quote(tr("Your sums, and the right to score"), _rights(game))
        yield Quote(tr("Your notes"), notes.splitlines())


def piles(game: GameView) -> list[str]:
    lines = [table.pile(seat, owner=seat.player.name) for seat in game.seats]
    return lines + legend(card for seat in game.seats for card in seat.pile)


def legend(cards: Iterable[Card]) -> list[str]:
    """The letters are those of the English names, and can suggest other species elsewhere."""
    letters = sorted({words.LETTERS[card.species] for card in cards})
    if not letters or spoken() is ENGLISH:
        return []
    return [", ".join(f"{each}={words.species_lettered(each)}" for each in letters)]


def setting(game: GameView, zone: tzinfo, guest_seat: int = 0) -> Quote:
    """The seats and terms of a game that hasn't been dealt."""
    seats = [
        tr("Seat {seat}: kept for you", seat=guest_seat)
        if seat.seat == guest_seat
        else table.seat_title(game, seat, zone)
        for seat in game.seats
    ]
    said = terms.sentences(game.setup, joinable=True, length=durations.in_full)
    return Quote(tr("The game"), seats + said)


def _happened(game: GameView, zone: tzinfo) -> Quote:
    # The letter gives the deadline as it is now, which an outage may have moved since these.
    left_out = ("created", "joined", "seat_freed", "reminded", "overdue")
    events = [e for e in game.recent_events if e.WhichOneof("kind") not in left_out]
    # A hold has mostly been released by the time that anybody reads of it.
    events = [e for e in events if e.deadline_moved.cause != DEADLINE_CAUSE_HOLD]
    return Quote(table.recent_title(game), story(events, game, zone=zone))


def _viewer_first(game: GameView) -> list[SeatView]:
    *others, own = table.viewer_last(game)
    return [own, *others] if game.viewer_seat else list(game.seats)


def _rights(game: GameView) -> list[str]:
    return [
        f"{words.species(right.species)} {right.hand_sum}: {_PROSPECTS[right.prospect]}"
        for right in game.rights
        if right.hand_sum
    ]


def _grid(game: GameView, seat: SeatView, zone: tzinfo) -> Grid:
    """Only the reader's own has its free cells."""
    shown = seat if seat.seat == game.viewer_seat else SeatView(arboretum=seat.arboretum)
    lines = legend(t.card for t in seat.arboretum) if seat.arboretum else [tr("No trees yet.")]
    lines += table.seat_notes(game, seat)
    return Grid(table.seat_title(game, seat, zone), shown, lines)


def _ranking(game: GameView) -> Iterator[Block]:
    """It has no columns, since they would drift in a proportional font."""
    ranking = [f"{rank} {', '.join(filter(None, rest))}" for rank, *rest in sheet.ranking(game)]
    yield Quote(tr("Result"), ranking)
    if game.result.ending == ENDING_SCORED and game.result.tie_break != TIE_BREAK_NOT_NEEDED:
        yield sheet.verdict_by_points(game)


def _score_sheet(game: GameView) -> Iterator[Block]:
    if game.result.ending == ENDING_SCORED:
        yield Quote(tr("How it was scored"), [str(_SCORING)])
        for player in game.result.players:
            name = words.name(game, player.seat)
            yield Score(tr("{name}'s score: {total}", name=name, total=player.total), player)
