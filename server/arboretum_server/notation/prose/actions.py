"""Turning the phrases of a move into actions, through the strict grammar."""

from collections.abc import Iterable, Sequence

from arboretum_server.notation.cards import read_species
from arboretum_server.notation.moves import only, read_action, read_place, write_action
from arboretum_server.notation.prose.phrases import SAME_SOURCE, THEIR_PILE, Phrase, Place
from arboretum_server.notation.refusals import AmbiguousMove
from arboretum_server.notation.text import quoted
from arboretum_server.rules.cards import HIDDEN, Card
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.game import Seat
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import rehearse, require_step


def read_phrases(phrases: Iterable[Phrase], view: View, names: Sequence[str]) -> list[Action]:
    """The names are in lower case. Raises a Refusal unless every action is legal."""
    actions: list[Action] = []
    # A discard that is named before the plant can only be meant to follow it.
    for phrase in sorted(phrases, key=lambda phrase: phrase.verb == "discard"):
        for _ in range(phrase.times):
            if SAME_SOURCE in phrase.sources:
                action = actions[-1]
            elif phrase.verb == "draw":
                action = _draw(phrase, view, names)
            elif phrase.verb == "plant":
                action = _plant(phrase, view)
            else:
                seat = view.game.seat(require_step(view, Discard).seat)
                action = read_action(f"discard {_card(phrase.card, seat.hand)}", view, names)
            actions.append(action)
            view = rehearse(view, [action])
    return actions


def _draw(phrase: Phrase, view: View, names: Sequence[str]) -> Action:
    require_step(view, Draw)
    sources = [_source(source, view, names) for source in phrase.sources]
    if species := read_species(phrase.card):
        piles = [(n, view.game.seat(n).pile) for n in view.game.seat_numbers]
        fits = [Draw(n) for n, pile in piles if pile and pile[-1].species == species]
        named = [read_action(f"draw {each}", view, names) for each in sources if each != "pile"]
        if fits := [draw for draw in fits if all(draw == other for other in named)]:
            return only(f"draw {phrase.card}", fits)
    if phrase.card:
        # "The D7 from the pile" needs no more than its card.
        sources = [*(source for source in sources if source != "pile"), phrase.card]
    draws = [read_action(f"draw {source}", view, names) for source in sources]
    return only(f"draw {', '.join(sources)}", list(dict.fromkeys(draws)))


def _source(source: str, view: View, names: Sequence[str]) -> str:
    if source == THEIR_PILE:
        draws = [Draw(seat) for seat in view.game.seat_numbers if seat != view.seat]
        return write_action(only(f"draw {source}", draws)).removeprefix("draw ")
    without_apostrophe = source not in names and source.removesuffix("s") in names
    return source.removesuffix("s") if without_apostrophe else source


def _plant(phrase: Phrase, view: View) -> Action:
    seat = view.game.seat(require_step(view, Plant).seat)
    words = f"plant {_card(phrase.card, seat.hand)}"
    places = [_place(place, seat) for place in phrase.places]
    if len(places) < 2:
        return read_action(" ".join([words, *places]), view, [])
    first, second = (read_place(place, seat) for place in places[:2])
    if not (cells := [cell for cell in first if cell in second]):
        raise AmbiguousMove(
            f"{quoted(places[0])} and {quoted(places[1])} are different places. Name only one.",
            text=" ".join(places),
        )
    return only(words, [read_action(f"{words} at {cell}", view, []) for cell in cells])


def _place(place: Place, seat: Seat) -> str:
    """Empty if it could be beside several trees, so that the refusal lists the free cells."""
    if place.cell:
        return f"at {place.cell}"
    species = read_species(place.anchor)
    if place.anchor and species is None:
        return f"{place.side} {place.anchor}"
    trees = [tree.card for tree in seat.arboretum if species in (None, tree.card.species)]
    return f"{place.side} {str(trees[0]).lower()}" if len(trees) == 1 else ""


def _card(text: str, hand: Sequence[Card]) -> str:
    """A species is enough if the hand has one such card, and none that is still unseen."""
    species = read_species(text)
    if species is None or HIDDEN in hand:
        return text
    cards = [card for card in hand if card.species == species]
    return str(cards[0]).lower() if len(cards) == 1 else text
