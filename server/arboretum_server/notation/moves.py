"""Moves as text. They are read against the player's view, so no error can give a card away."""

import re
from collections.abc import Sequence

from arboretum.text.language import phrase, spoken
from arboretum.text.words import species_lettered
from arboretum_server.notation.cards import CARD, SPECIES, read_card, read_species
from arboretum_server.notation.causes import write_cards, write_cells, write_sources
from arboretum_server.notation.refusals import AmbiguousMove, UnreadableMove
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.rules.arboretum import Cell, beside, free_cells
from arboretum_server.rules.cards import Card
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.game import Seat
from arboretum_server.rules.refusals import CardNotInHand, CellNotFree, NothingToDraw
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import legal_actions, rehearse, require_step, sources

# Translators: the moves are in the strict notation, and stay as they are.
EXAMPLES = phrase('"draw deck", "draw pile 2", "plant O5 at -1,0" or "discard W1"')
OFFSETS = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}

# A comma before a number belongs to a cell. A verb begins a new action even without a comma.
_BREAK = re.compile(r";|,(?! ?[-+]? ?[0-9])| (?=(?:draw|plant|discard)(?: |$))")
_FILLER = re.compile(r"^(?:(?:and|then)(?: |$))+|(?: (?:and|then))+$|[.!]+$")
_NUMBER = r"([-+]? ?[0-9]{1,4})"
_CELL = re.compile(rf"(?:at ?)?\(? ?{_NUMBER}(?: ?, ?| ){_NUMBER} ?\)?")
_RELATIVE = re.compile(r"(?:to the )?(left|right|above|below|beside|next ?to) ?(?:of ?)?(.+)")


def write_action(action: Action) -> str:
    match action:
        case Draw(pile):
            return "draw deck" if pile is None else f"draw pile {pile}"
        case Plant(card, cell):
            return f"plant {card} at {cell}"
        case Discard(card):
            return f"discard {card}"


def read_moves(text: str, view: View, seat_names: Sequence[str]) -> tuple[Action, ...]:
    """The actions that the text names. Raises a Refusal unless all of them are legal."""
    spaced = " ".join(";".join(fold_case(text).splitlines()).split())
    parts = [_FILLER.sub("", part.strip()).strip() for part in _BREAK.split(spaced)]
    actions: list[Action] = []
    for part in filter(None, parts):
        actions.append(read_action(part, view, seat_names))
        view = rehearse(view, actions[-1:])
    if not actions:
        raise UnreadableMove(
            phrase("There is no move in that. Write, for example, {examples}.", examples=EXAMPLES)
        )
    return tuple(actions)


def read_action(part: str, view: View, seat_names: Sequence[str]) -> Action:
    match = re.fullmatch("(draw|plant|discard) ?(.*)", part)
    if not match:
        raise UnreadableMove(
            phrase(
                "{text} isn't a move. Write, for example, {examples}.",
                text=quoted(part),
                examples=EXAMPLES,
            ),
            text=part,
        )
    verb, rest = match.groups()
    if verb == "draw":
        require_step(view, Draw)
        return _read_draw(part, rest, view, [fold_case(name) for name in seat_names])
    turn = require_step(view, Plant if verb == "plant" else Discard)
    seat = view.game.seat(turn.seat)
    if verb == "discard":
        return Discard(_card_in_hand(part, rest, view))
    card_and_place = re.fullmatch(rf"({CARD}|{SPECIES}\b|\S*) ?(.*)", rest)
    assert card_and_place, "the pattern's last branch matches any text"
    card = _card_in_hand(part, card_and_place[1], view)
    return only(part, [Plant(card, cell) for cell in read_place(card_and_place[2], seat)])


def _read_draw(part: str, source: str, view: View, names: Sequence[str]) -> Action:
    game, legal = view.game, legal_actions(view)
    source = re.sub("^(?:from )?(?:the )?", "", source)
    owner = re.sub("^pile (?:of )?|(?:'s)?(?: pile)?$", "", source)
    if source == "deck":
        return Draw()
    if numbered := re.fullmatch("(?:pile|seat) ?([0-9]{1,4})", source):
        return Draw(int(numbered[1]))
    if not source:
        return only(part, legal)
    if owner in ("my", "me"):
        return Draw(view.seat)
    if owner in names:
        return only(part, [Draw(seat) for seat, name in enumerate(names, 1) if name == owner])
    if source == "pile":
        choices = [draw for draw in legal if draw != Draw()]
    elif re.fullmatch(CARD, source):
        card = _card(source)
        choices = [Draw(n) for n in game.seat_numbers if game.seat(n).pile[-1:] == (card,)]
    elif source.isdecimal():
        raise AmbiguousMove(
            phrase(
                "{text} could be a pile or a count. Choose one of: {choices}.",
                text=quoted(part),
                choices=_choices(legal),
            ),
            text=part,
            choices=_choices(legal),
        )
    else:
        raise UnreadableMove(
            phrase(
                "{text} is no deck, pile, player or card. Choose one of: {choices}.",
                text=quoted(source),
                choices=_choices(legal),
            ),
            text=source,
        )
    if not choices:
        raise NothingToDraw(
            phrase(
                "No pile fits {text}: only a top card can be taken. You can draw from {sources}.",
                text=quoted(part),
                sources=write_sources(sources(game)),
            )
        )
    return only(part, choices)


def _card_in_hand(part: str, text: str, view: View) -> Card:
    species = read_species(text)
    if text and species is None:
        return _card(text)
    hand = sorted({a.card for a in legal_actions(view) if not isinstance(a, Draw)})
    choices = [card for card in hand if species in (None, card.species)]
    if not choices:
        named = species_lettered(species.value) if species else quoted(text)
        raise CardNotInHand(
            phrase("You hold no {text}. You hold {hand}.", text=named, hand=write_cards(hand))
        )
    raise AmbiguousMove(
        phrase(
            "{text} doesn't say which card: {cards}.",
            text=quoted(part),
            cards=spoken().listed(list(map(str, choices)), "or"),
        ),
        text=part,
        choices="; ".join(map(str, choices)),
    )


def read_place(text: str, seat: Seat) -> Sequence[Cell]:
    """The cells that the text could mean."""
    free = free_cells(seat.arboretum)
    if not text:
        return free
    if cell := _CELL.fullmatch(text):
        return [Cell(*(int(number.replace(" ", "")) for number in cell.groups()))]
    relative = _RELATIVE.fullmatch(text)
    if not relative:
        raise UnreadableMove(
            phrase(
                '{text} isn\'t a place. Write a cell, as in "at {cell}", or "left of", "right of", '
                '"above" or "below" and one of your trees.',
                text=quoted(text),
                cell=free[0],
            ),
            text=text,
        )
    card = _card(relative[2])
    anchor = next((tree.cell for tree in seat.arboretum if tree.card == card), None)
    if anchor and (offset := OFFSETS.get(relative[1])):
        return [Cell(anchor.x + offset[0], anchor.y + offset[1])]
    if anchor and (cells := [cell for cell in free if cell in beside(anchor)]):
        return cells
    if anchor:
        why = phrase(
            "{card} has no free cell beside it. The free cells are {free}.",
            card=card,
            free=write_cells(free),
        )
    else:
        why = phrase(
            "{card} isn't in your arboretum. The free cells are {free}.",
            card=card,
            free=write_cells(free),
        )
    raise CellNotFree(why, card=card)


def _card(text: str) -> Card:
    try:
        return read_card(text)
    except ValueError as error:
        raise UnreadableMove(error.args[0], text=text) from None


def only(part: str, choices: Sequence[Action]) -> Action:
    if len(choices) > 1:
        raise AmbiguousMove(
            phrase(
                "{text} could mean several moves. Choose one of: {choices}.",
                text=quoted(part),
                choices=_choices(choices),
            ),
            text=part,
            choices=_choices(choices),
        )
    return choices[0]


def _choices(choices: Sequence[Action]) -> str:
    return "; ".join(map(write_action, choices))
