"""Cards, cells, actions and players in words."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from arboretum.v1 import cards_pb2 as pb
from arboretum.v1 import game_pb2
from arboretum.v1.game_pb2 import GameView

_LETTERS = {
    pb.SPECIES_BLUE_SPRUCE: "B",
    pb.SPECIES_CASSIA: "C",
    pb.SPECIES_DOGWOOD: "D",
    pb.SPECIES_CHERRY_BLOSSOM: "H",
    pb.SPECIES_JACARANDA: "J",
    pb.SPECIES_MAPLE: "M",
    pb.SPECIES_OAK: "O",
    pb.SPECIES_ROYAL_POINCIANA: "R",
    pb.SPECIES_TULIP_POPLAR: "T",
    pb.SPECIES_WILLOW: "W",
}
TASKS = {
    game_pb2.STEP_FIRST_DRAW: "draw two cards",
    game_pb2.STEP_SECOND_DRAW: "draw a second card",
    game_pb2.STEP_PLANT: "plant a tree",
    game_pb2.STEP_DISCARD: "discard a card",
}


def species(kind: pb.Species.ValueType) -> str:
    return pb.Species.Name(kind).removeprefix("SPECIES_").replace("_", " ").title()


def card(one: pb.Card) -> str:
    return f"{_LETTERS[one.species]}{one.value}"


def cards(several: Iterable[pb.Card]) -> str:
    return " ".join(map(card, several))


def cell(at: pb.Cell) -> str:
    return f"{at.x},{at.y}"


def action(chosen: pb.Action) -> str:
    """In the grammar that `arboretum move` takes."""
    match chosen.WhichOneof("kind"):
        case "draw_deck":
            return "draw deck"
        case "draw_pile":
            return f"draw pile {chosen.draw_pile.seat}"
        case "plant":
            return f"plant {card(chosen.plant.card)} at {cell(chosen.plant.cell)}"
    return f"discard {card(chosen.discard.card)}"


def name(game: GameView, seat: int) -> str:
    """With the seat's number where the name alone wouldn't tell."""
    names = [each.player.name for each in game.seats]
    own = names[seat - 1]
    return (
        own if own and names.count(own) == 1 else f"{own} (seat {seat})" if own else f"seat {seat}"
    )


def listed(parts: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines the rows up, also where names have wide or combining characters."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
