"""Reading the move in a reply, unless the rest of the reply could change it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from arboretum_server.notation.cards import read_card
from arboretum_server.notation.moves import EXAMPLES, offer, read_moves, write_action
from arboretum_server.notation.prose.actions import read_phrases
from arboretum_server.notation.prose.doubts import Remark, hesitation, hints_at_more, things_named
from arboretum_server.notation.prose.finding import Found, find_move
from arboretum_server.notation.prose.phrases import spell_card
from arboretum_server.notation.prose.sentences import Sentence, clauses
from arboretum_server.notation.refusals import AmbiguousMove, UnreadableMove
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.rules.commands import Action, Discard, Draw
from arboretum_server.rules.events import Drew
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import legal_actions, outcome, rehearse, require_turn

_MOST_CHOICES = 8
_CHOOSES = re.compile(
    r"\b(?:or|not|no|better|prefer|rather|make|both|twice|again|another|second|other|too|also|ps"
    r"|take|draw|use|want|try|from|only|same|if|go)\b|\?"
)


def read_move(sentences: Sequence[Sentence], view: View, names: Sequence[str]) -> list[Action]:
    require_turn(view)
    names = [fold_case(name) for name in names]
    found = find_move(sentences, names)
    if found.unsure:
        raise _unclear(found.unsure[0], "may not be meant as your move", view)
    if not found.phrases:
        raise _no_move(found, view, names)
    for remark in found.remarks:
        if kind := hesitation(remark):
            raise _unclear(remark.text, f"looks like {kind}", view)
    actions = read_phrases(found.phrases, view, names)
    for remark in found.remarks:
        if hints_at_more(remark, names) or not _names_nothing_new(remark, actions, view):
            read = ", ".join(map(write_action, actions))
            raise _unclear(remark.text, f'could change the move, which reads as "{read}"', view)
    if any(phrase.total > len(actions) for phrase in found.phrases):
        raise _unclear("draw two", "needs a source for each card", view)
    return actions


def _names_nothing_new(remark: Remark, actions: Sequence[Action], view: View) -> bool:
    """Chat may name an opponent's trees, what the move draws, or the hand before a whole move."""
    things = things_named(remark)
    if not things:
        return True
    if len(remark.text.split()) < 3:
        return False
    others = [view.game.seat(n) for n in view.game.seat_numbers if n != view.seat]
    known = {str(tree.card) for seat in others for tree in seat.arboretum}
    thanks = "thank" in remark.text
    if not _CHOOSES.search(remark.text):
        if thanks or isinstance(actions[-1], Draw):
            known |= _drawn(actions, view)
        if isinstance(actions[-1], Discard) and not remark.after and not remark.beside:
            known |= set(map(str, view.game.seat(require_turn(view).seat).hand))
    return all(_spelled(thing) in known for thing in things)


def _drawn(actions: Sequence[Action], view: View) -> set[str]:
    drawn = set()
    for action in actions:
        event = outcome(view.game, require_turn(view).seat, action)
        if isinstance(event, Drew):
            drawn.add("deck" if action == Draw() else str(event.card))
        view = rehearse(view, [action])
    return drawn


def _spelled(thing: str) -> str:
    with suppress(ValueError):
        return str(read_card(spell_card(thing)))
    return thing


def _no_move(found: Found, view: View, names: Sequence[str]) -> Refusal:
    """The strict grammar says best what is wrong with a try such as "draw 2"."""
    parts = (part for remark in found.remarks for part in clauses(remark.text))
    if attempt := next((part for part in parts if re.match("draw|plant|discard", part)), None):
        try:
            read_moves(attempt, view, names)
        except Refusal as refusal:
            return refusal
    return UnreadableMove(f"No move was found in your mail. Write, for example, {EXAMPLES}.")


def _unclear(words: str, why: str, view: View) -> AmbiguousMove:
    words, legal = words.strip(" ,:()-"), legal_actions(view)
    choices = offer(legal)
    if len(legal) > _MOST_CHOICES:
        choices = f'Write it like "{write_action(legal[0])}".'
    return AmbiguousMove(f"{quoted(words)} {why}. Send the move by itself. {choices}", text=words)
