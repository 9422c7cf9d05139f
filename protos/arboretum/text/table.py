"""The table: every arboretum and pile, the hand, and whose turn it is."""

from collections.abc import Iterable, Sequence
from datetime import tzinfo
from itertools import groupby

from arboretum.text import invitations, terms, words
from arboretum.text.language import phrase, tr, tr_in, tr_plural
from arboretum.text.sheet import result_sheet
from arboretum.text.story import story
from arboretum.text.words import Heading
from arboretum.v1 import game_pb2
from arboretum.v1.game_pb2 import GameView, SeatView
from arboretum.v1.game_service_pb2 import Placement, PreviewResponse
from arboretum.v1.scores_pb2 import Path

MOVE_ENDS_VACATION = phrase(
    "You are on vacation. A move ends it, and starts all your clocks again."
)


def table(game: GameView, *, recent: bool = True, chat_lines: Sequence[str] = ()) -> list[str]:
    """The viewer's own seat comes last, next to where they type."""
    joinable = game.status == game_pb2.STATUS_WAITING
    lines = [Heading(_title(game)), *terms.sentences(game.setup, joinable=joinable)]
    if not dealt(game):
        lines += ["", *(seat_title(game, seat) for seat in game.seats)]
    else:
        for seat in viewer_last(game):
            title = Heading(seat_title(game, seat))
            lines += ["", title, *grid(seat), pile(seat), *seat_notes(game, seat)]
    if game.status == game_pb2.STATUS_ENDED:
        return [*lines, *chat_lines, "", *result_sheet(game)]
    if game.status == game_pb2.STATUS_RUNNING and game.viewer_seat:
        lines += ["", *hand(game)]
    if recent and game.status == game_pb2.STATUS_RUNNING and game.recent_events:
        happened = story(game.recent_events, game)
        lines += ["", Heading(recent_title(game)), *(f"  {line}" for line in happened)]
    warning = [str(MOVE_ENDS_VACATION)] if move_ends_vacation(game) else []
    warning += filter(None, [words.call_off(game), words.takeback(game)])
    warning += invitations.remarks(game)
    return [*lines, *chat_lines, "", *warning, Heading(standing(game))]


def dealt(game: GameView) -> bool:
    return any(seat.hand_size for seat in game.seats)


def viewer_last(game: GameView) -> list[SeatView]:
    """The seats in the order of play."""
    return [*game.seats[game.viewer_seat :], *game.seats[: game.viewer_seat]]


def recent_title(game: GameView) -> str:
    if game.recent_events and game.recent_events[0].revision == 1:
        return tr("So far")
    return tr("Since your last turn") if game.viewer_seat else tr("The last round")


def move_ends_vacation(game: GameView) -> bool:
    if not game.legal_actions:
        return False
    me = game.seats[game.viewer_seat - 1].player
    others = {seat.player.account_id for seat in game.seats} - {me.account_id, ""}
    return me.HasField("away_until") and bool(others)


def standing(game: GameView) -> str:
    """What the game is waiting for. Only the terminal asks once it has a turn."""
    if game.status == game_pb2.STATUS_ENDED:
        return tr("The game is over.")
    if game.status == game_pb2.STATUS_WAITING:
        absent = [seat for seat in game.seats if not seat.HasField("player")]
        awaited = [seat.invited.name for seat in absent if seat.HasField("invited")]
        if free := len(absent) - len(awaited):
            awaited.append(tr_plural("{n} more player", "{n} more players", free))
        return tr("Waiting for {players} to join.", players=words.listed(awaited))
    task = words.TASKS[game.turn.step]
    last = "" if game.deck_size else " This is the last turn."
    if game.HasField("deadline"):
        last += f" Due {words.moment(game.deadline.time)}: {words.time_left(game.deadline)}."
    if game.turn.seat == game.viewer_seat:
        return f"Your turn: {task}.{last}"
    return f"Waiting for {words.name(game, game.turn.seat)} to {task}.{last}"


def hand(game: GameView) -> list[str]:
    return [Heading("Your hand"), *(f"  {row}" for row in words.columns(hand_by_species(game)))]


def hand_by_species(game: GameView) -> list[tuple[str, str]]:
    """Each species' name, and the viewer's cards of it. A spectator has none."""
    held = game.seats[game.viewer_seat - 1].hand if game.viewer_seat else ()
    runs = groupby(held, lambda card: card.species)
    return [(words.species(kind), words.cards(run)) for kind, run in runs]


def cells(seat: SeatView, free: str) -> dict[tuple[int, int], str]:
    """By x and y: each tree's card, and the mark `free` wherever the next tree may go."""
    marks = {(cell.x, cell.y): free for cell in seat.free_cells}
    return marks | {(tree.cell.x, tree.cell.y): words.card(tree.card) for tree in seat.arboretum}


def axes(points: Iterable[tuple[int, int]]) -> list[range]:
    """The columns and the rows of the smallest grid that holds them all."""
    return [range(min(axis), max(axis) + 1) for axis in zip(*points, strict=True)]


def grid(seat: SeatView, free: str = ".", empty: str = "") -> list[str]:
    """Columns are x and rows are y."""
    marks = cells(seat, free)
    if not marks:
        return []
    xs, ys = axes(marks)
    rows = [f"  {y:>3}" + "".join(f"{marks.get((x, y), empty):>4}" for x in xs) for y in ys]
    return ["  y\\x" + "".join(f"{x:>4}" for x in xs), *rows]


def would_do(preview: PreviewResponse) -> list[str]:
    seat = preview.game.seats[preview.game.viewer_seat - 1]
    move = ", ".join(map(words.action, preview.actions))
    return [f"After {move} (not played):", *grid(seat), *(paths(seat) or ["  No path yet."])]


def placement(one: Placement) -> str:
    """Such as "plant O5 at 1,0: +3 (Oak path: O2 M4 O5, worth 3)"."""
    planting = f"plant {words.card(one.tree.card)} at {words.cell(one.tree.cell)}"
    return f"{planting}: +{one.gain} ({'; '.join(map(_path, one.paths))})"


def _title(game: GameView) -> str:
    if game.status != game_pb2.STATUS_RUNNING:
        return f"Game {game.id}"
    deck = words.count(game.deck_size, "card")
    return f"Game {game.id}, turn {game.turn.number}, {deck} in the deck"


def seat_title(game: GameView, seat: SeatView, zone: tzinfo | None = None) -> str:
    number, name = seat.seat, words.player(seat.player, zone)
    if seat.HasField("invited"):
        return tr("Seat {seat}: kept for {name}", seat=number, name=seat.invited.name)
    if seat.guest:
        return tr("Seat {seat}: kept for a guest", seat=number)
    if not name:
        return tr("Seat {seat}: free", seat=number)
    if number == game.viewer_seat:
        name = tr("{name} (you)", name=name)
    if seat.left and game.HasField("turn"):
        return tr("Seat {seat}: {name} (left; a bot plays on)", seat=number, name=name)
    if seat.left:
        return tr("Seat {seat}: {name} (left)", seat=number, name=name)
    return tr("Seat {seat}: {name}", seat=number, name=name)


def seat_notes(game: GameView, seat: SeatView) -> list[str]:
    """What is known of the seat's hand, and its best paths while the game runs."""
    if game.status == game_pb2.STATUS_ENDED:
        return ["  " + tr("Hand: {cards}", cards=words.cards(seat.hand))]
    if seat.hand and seat.seat != game.viewer_seat:
        return ["  " + tr("Seen to hold: {cards}", cards=words.cards(seat.hand)), *paths(seat)]
    return paths(seat)


def pile(seat: SeatView, owner: str = "") -> str:
    cards = [words.card(card) for card in reversed(seat.pile)]
    held = cards[0] if cards else tr_in("pile", "empty")
    if cards[1:]:
        held = tr("{card}, on top of {cards}", card=cards[0], cards=" ".join(cards[1:]))
    if owner:
        return "  " + tr("Pile {seat} ({name}): {cards}", seat=seat.seat, name=owner, cards=held)
    return "  " + tr("Pile {seat}: {cards}", seat=seat.seat, cards=held)


def paths(seat: SeatView) -> list[str]:
    return [f"  {_path(path)}" for path in seat.best_paths]


def _path(path: Path) -> str:
    return tr(
        "{species} path: {cards}, worth {points}",
        species=words.species(path.species),
        cards=words.cards(path.cards),
        points=path.points,
    )
