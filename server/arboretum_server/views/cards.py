"""Cards, cells and actions. A message is copied into its parent, so these can be shared."""

from collections.abc import Iterable

from arboretum.text.language import phrase
from arboretum.v1 import cards_pb2 as pb
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.arboretum import Cell, Tree
from arboretum_server.rules.cards import HIDDEN, VALUES, Card, Species
from arboretum_server.rules.commands import Action, Discard, Draw, Plant

SPECIES = {species: pb.Species.Value(f"SPECIES_{species.name}") for species in Species}
CARDS = {
    Card(species, value): pb.Card(species=number, value=value)
    for species, number in SPECIES.items()
    for value in VALUES
}
_BY_FIELDS = {(message.species, message.value): card for card, message in CARDS.items()}


def in_sight(cards: Iterable[Card]) -> list[pb.Card]:
    return [CARDS[card] for card in cards if card != HIDDEN]


def cell(at: Cell) -> pb.Cell:
    return pb.Cell(x=at.x, y=at.y)


def tree(planted: Tree) -> pb.Tree:
    return pb.Tree(card=CARDS[planted.card], cell=cell(planted.cell))


def action(chosen: Action) -> pb.Action:
    match chosen:
        case Draw(pile):
            if pile is None:
                return pb.Action(draw_deck=pb.Action.DrawDeck())
            return pb.Action(draw_pile=pb.Action.DrawPile(seat=pile))
        case Plant(card, at):
            return pb.Action(plant=pb.Action.Plant(card=CARDS[card], cell=cell(at)))
        case Discard(card):
            return pb.Action(discard=pb.Action.Discard(card=CARDS[card]))


def read_action(message: pb.Action) -> Action:
    match message.WhichOneof("kind"):
        case "draw_deck":
            return Draw()
        case "draw_pile":
            return Draw(message.draw_pile.seat)
        case "plant":
            cell = message.plant.cell
            return Plant(_read_card(message.plant.card), Cell(cell.x, cell.y))
        case "discard":
            return Discard(_read_card(message.discard.card))
    raise InvalidRequest(phrase("An action needs one of draw_deck, draw_pile, plant or discard."))


def _read_card(message: pb.Card) -> Card:
    if card := _BY_FIELDS.get((message.species, message.value)):
        return card
    raise InvalidRequest(phrase("A card needs a species, and a value from 1 to 8."))
