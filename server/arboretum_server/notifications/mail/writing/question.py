"""The answer that asks for a "yes", with each reading of a move in words and on the board."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from arboretum.text import table, words
from arboretum.text.language import phrase, tr, tr_in
from arboretum.v1.game_pb2 import SeatView
from arboretum_server.notation.moves import OFFSETS, read_moves
from arboretum_server.notifications.mail.writing.blocks import (
    Block,
    Grid,
    Hand,
    Headline,
    Link,
    Quote,
)
from arboretum_server.notifications.mail.writing.table import legend, piles
from arboretum_server.rules.cards import Card
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import rehearse, require_turn
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Update

_HOW = phrase(
    'To play exactly that, reply "yes", or press the button and send the mail. If it is wrong, '
    "reply with your move."
)
_HOW_AMONG_SEVERAL = phrase(
    "To play one, reply with its number, or press its button and send the mail. If none is right, "
    "reply with your move."
)


def about_command(remark: str, address: str) -> list[Block]:
    """The remark's first line is the question, and each other line is a paragraph."""
    question, *rest = remark.split("\n")
    how = tr('To go ahead, reply "yes" to this letter, or press the button and send the mail.')
    return [Headline(question), *rest, how, _button(tr("Yes"), tr_in("reply", "yes"), address)]


def about_moves(
    remark: str, address: str, moves: Sequence[str], seen: Update, deadline: str
) -> list[Block]:
    """Raises a Refusal if a move is no longer legal."""
    question, *rest = remark.split("\n")
    blocks: list[Block] = [Headline(question)]
    if len(moves) == 1:
        blocks += _reading(moves[0], tr("Your move, as we read it"), seen)
        blocks.append(_button(tr("Yes, play this"), tr_in("reply", "yes"), address))
        blocks.append(str(_HOW))
    else:
        for number, move in enumerate(moves, 1):
            blocks += _reading(move, tr("Move {number}", number=number), seen)
            blocks.append(_button(tr("Play move {number}", number=number), str(number), address))
        blocks.append(str(_HOW_AMONG_SEVERAL))
    game = game_view(seen)
    if table.move_ends_vacation(game):
        blocks.insert(1, str(table.MOVE_ENDS_VACATION))
    return [*blocks, *rest, deadline, Hand(game), Quote(tr("Piles"), piles(game))]


def bare(moves: Sequence[str]) -> list[Block]:
    """What is sent if a spam filter refuses the whole letter."""
    numbered = [f"{number}. {move}" for number, move in enumerate(moves, 1)]
    how = tr("Nothing was changed. To play a move, reply with its number.")
    return [Headline(tr("Is this your move?")), Quote(tr("As we read it"), numbered), how]


def _button(label: str, reply: str, address: str) -> Link:
    """It has the reader's mail program write the reply, so opening it changes nothing."""
    reply = quote(reply)
    return Link(label, f"mailto:{quote(address, safe='@+')}?subject={reply}&body={reply}")


def _reading(move: str, title: str, seen: Update) -> Iterator[Block]:
    view, lines = seen.view, []
    actions = read_moves(move, view, [])
    seat = require_turn(view).seat
    for action in actions:
        lines.append(_in_words(action, view, seen))
        view = view if isinstance(action, Discard) else rehearse(view, [action])
    yield Quote(title, lines)
    if any(isinstance(action, Plant) for action in actions):
        trees = game_view(seen._replace(view=view)).seats[seat - 1].arboretum
        key = legend(tree.card for tree in trees)
        yield Grid(tr("Your arboretum would then be"), SeatView(arboretum=trees), key)


def _in_words(action: Action, view: View, seen: Update) -> str:
    match action:
        case Draw(pile):
            if pile is None:
                return tr("Draw a card from the deck.")
            top, owner = _named(view.game.seat(pile).pile[-1]), words.name(game_view(seen), pile)
            return tr("Draw {card} from pile {pile} ({name}).", card=top, pile=pile, name=owner)
        case Plant(card, cell):
            for tree in view.game.seat(require_turn(view).seat).arboretum:
                for side, offset in OFFSETS.items():
                    if (cell.x - tree.cell.x, cell.y - tree.cell.y) == offset:
                        return _planting(side, card=_named(card), tree=tree.card, cell=cell)
            return tr("Plant {card} as your first tree.", card=_named(card))
        case Discard(card):
            return tr("Discard {card}.", card=_named(card))


def _planting(side: str, **facts: object) -> str:
    match side:
        case "left":
            return tr("Plant {card} left of {tree}, at {cell}.", **facts)
        case "right":
            return tr("Plant {card} right of {tree}, at {cell}.", **facts)
        case "above":
            return tr("Plant {card} above {tree}, at {cell}.", **facts)
    return tr("Plant {card} below {tree}, at {cell}.", **facts)


def _named(card: Card) -> str:
    return f"{card} ({words.species_lettered(card.species)} {card.value})"
