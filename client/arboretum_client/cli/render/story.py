"""Events as sentences."""

from collections.abc import Iterable
from itertools import groupby

from arboretum.v1 import scores_pb2, setup_pb2
from arboretum.v1.events_pb2 import Event
from arboretum.v1.game_pb2 import GameView
from arboretum_client.cli.render import words


def story(events: Iterable[Event], game: GameView) -> list[str]:
    """One sentence for each run of one player's actions, and one for any other event."""
    lines: list[str] = []
    for seat, run in groupby(events, key=_acting_seat):
        if seat:
            deeds = [_deed(event, game) for event in run]
            if deeds[:2] == ["drew from the deck"] * 2:
                deeds[:2] = ["drew twice from the deck"]
            lines.append(f"{_who(game, seat)} {words.listed(deeds)}.")
        else:
            lines += filter(None, (_happening(event, game) for event in run))
    return lines


def _acting_seat(event: Event) -> int:
    return event.drew.seat or event.planted.seat or event.discarded.seat


def _who(game: GameView, seat: int) -> str:
    return "You" if seat == game.viewer_seat else words.name(game, seat)


def _deed(event: Event, game: GameView) -> str:
    if event.HasField("planted"):
        return f"planted {words.card(event.planted.card)} at {words.cell(event.planted.cell)}"
    if event.HasField("discarded"):
        return f"discarded {words.card(event.discarded.card)}"
    drew = event.drew
    if drew.pile:
        whose = "your pile" if drew.pile == game.viewer_seat else f"pile {drew.pile}"
        return f"took {words.card(drew.card)} from {whose}"
    return (
        f"drew {words.card(drew.card)} from the deck"
        if drew.HasField("card")
        else "drew from the deck"
    )


def _happening(event: Event, game: GameView) -> str | None:
    match event.WhichOneof("kind"):
        case "created":
            setup = event.created.setup
            return f"{setup.creator.name} created a game for {setup.players}."
        case "joined":
            return f"{event.joined.player.name} took seat {event.joined.seat}."
        case "seat_freed":
            return f"{event.seat_freed.player.name} gave up seat {event.seat_freed.seat}."
        case "dealt":
            return f"The cards were dealt, with {words.name(game, event.dealt.starter)} to start."
        case "left":
            resigned = event.left.cause == setup_pb2.LEAVE_CAUSE_RESIGNED
            return f"{_who(game, event.left.seat)} {'resigned' if resigned else 'ran out of time'}."
        case "ended":
            cancelled = event.ended.result.ending == scores_pb2.ENDING_CANCELLED
            return "The game was cancelled." if cancelled else "The game ended."
    return None
