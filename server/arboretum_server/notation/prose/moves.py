"""What the mentions in a reply come to: the move that they plainly name, or the best guesses."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, product

from arboretum.text.language import phrase
from arboretum_server.notation.moves import OFFSETS, only, read_action, write_action
from arboretum_server.notation.prose.kinds import Kind
from arboretum_server.notation.prose.mentions import Mention
from arboretum_server.notation.prose.terms import DECK, Cards, Place
from arboretum_server.notation.refusals import AmbiguousMove, UnreadableMove
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.cards import HIDDEN
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.game import Seat, Step
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import legal_actions, rehearse, require_turn

MOST_READINGS = 3
_MOST_MENTIONS = 40
_MOST_NOISE = 2
_DRAWS_LEFT = {Step.FIRST_DRAW: 2, Step.SECOND_DRAW: 1}
_FROM_DECK = Mention(Kind.DRAW, piles=frozenset([DECK]), guessed=True)
_OPPOSITES = {"left": "right", "right": "left", "above": "below", "below": "above"}

Move = tuple[Action, ...]
Plan = list[Mention]
"""One mention for each action."""


def is_attempt(mentions: Sequence[Mention]) -> bool:
    """Whether the sender seems to have tried to move."""
    return any(
        each.verb and (each.card or each.piles or not each.noise) and _is_firm(each)
        for each in mentions
    )


def plain_move(mentions: Sequence[Mention], view: View) -> list[Move]:
    """Empty if any of it would be a guess. Raises a Refusal if it is plain, but not legal."""
    said = [each for each in mentions if each.verb]
    draws = [each for each in said if each.verb is Kind.DRAW]
    sourced = _singles([each for each in draws if _has_source(each)], view)
    # As in "draw two cards: pile 1 and the deck".
    headings = [each for each in draws if not _has_source(each)]
    if headings and (headings != draws[:1] or headings[0].times != 2 or len(sourced) != 2):
        return []
    done = 2 - _draws_left(view)
    if any(each.position not in (0, at) for at, each in enumerate(sourced, done + 1)):
        return []
    rest = [each for each in said if each.verb is not Kind.DRAW]
    plan = sourced + sorted(rest, key=lambda each: each.verb is Kind.DISCARD)
    if not plan or len(plan) > 4 or any(each.guessed for each in plan) or _may_repeat(draws):
        return []
    if draws and rest and rest[0].start < draws[-1].start:
        return []
    # A species or a value may also fit a card from the deck that hasn't been seen.
    unseen = any(DECK in (each.piles or ()) for each in sourced)
    if unseen and any(each.card and not all(each.card) for each in rest):
        return []
    return _moves(plan, view)


def has_surplus(mentions: Sequence[Mention], view: View) -> bool:
    """It names more draws, plants or discards than the turn has left."""
    verbs = [each.verb for each in mentions]
    draws = len(_singles([each for each in mentions if each.verb is Kind.DRAW], view))
    return draws > _draws_left(view) or max(map(verbs.count, (Kind.PLANT, Kind.DISCARD))) > 1


def likely_moves(mentions: Sequence[Mention], view: View) -> list[Move]:
    """The best first. Raises a Refusal if the best reading isn't legal, and no other is."""
    mentions = mentions[:_MOST_MENTIONS]
    draws = _draw_plans(mentions, view)
    rests = _rest_plans(mentions, view, drawing=bool(draws))
    if draws and any(each.aside and each.verb in (Kind.PLANT, Kind.DISCARD) for each in mentions):
        rests = [plan for plan in rests if len(plan) == 2]
    moves: list[Move] = []
    refusal = None
    for first, rest in islice(product(draws or [[]], rests or [[]]), 12):
        try:
            moves += _moves(first + rest, view) if first + rest else []
        except Refusal as error:
            refusal = refusal or error
    if not moves and draws and rests:
        # What follows the draws may be a plan for when the cards have been seen.
        moves = [move for plan in draws for move in _moves(plan, view)]
    if refusal and not moves:
        raise refusal
    return list(dict.fromkeys(moves))[:MOST_READINGS]


def _draws_left(view: View) -> int:
    return _DRAWS_LEFT.get(require_turn(view).step, 0)


def _has_source(draw: Mention) -> bool:
    return draw.piles is not None or bool(draw.card) or Kind.EACH_PILE in draw.shape


def _may_repeat(draws: Sequence[Mention]) -> bool:
    """In "draw D7, pile 1", the pile may be no second draw."""
    if len(draws) != 2 or draws[1].has_verb or draws[0].times > 1:
        return False
    first, second = draws
    return bool(first.card) != bool(second.card) and DECK not in (
        *(first.piles or ()),
        *(second.piles or ()),
    )


def _is_firm(mention: Mention) -> bool:
    return _is_worded(mention) and not mention.denied and not mention.aside


def _is_worded(mention: Mention) -> bool:
    """It is worded as an order, and not as a remark about a card."""
    whole = mention.card and any(place.cells or place.anchor for place in mention.places)
    counted = mention.verb is Kind.DRAW and mention.piles and set(mention.shape) & set("ntfo")
    return bool(mention.has_verb or whole or counted or not mention.noise)


def _singles(draws: Sequence[Mention], view: View) -> Plan:
    """One for each card."""
    plan: Plan = []
    for draw in draws:
        if Kind.EACH_PILE in draw.shape:
            seats = [n for n in view.game.seat_numbers if view.game.seat(n).pile]
            plan += [draw._replace(piles=frozenset([n]), guessed=len(seats) != 2) for n in seats]
        elif _has_source(draw):
            species = draw.card if draw.card and not draw.card.value else None
            plan += [draw, draw._replace(card=species, position=0)][: draw.times]
        elif Kind.AGAIN in draw.shape and plan:
            plan.append(plan[-1]._replace(card=None, position=0))
    return plan


def _draw_plans(mentions: Sequence[Mention], view: View) -> list[Plan]:
    left = _draws_left(view)
    draws = [each for each in mentions if each.verb is Kind.DRAW and not each.denied and left]
    named = [each for each in draws if _has_source(each) and _fits(each, view, anywhere=True)]
    firm = [each for each in draws if _is_firm(each) and (each in named or not each.card)]
    plans: list[Plan] = []
    chosen = [each for each in firm if _has_source(each) or Kind.AGAIN in each.shape]
    if not any(map(_has_source, chosen)):
        chosen = [each for each in named if not each.aside and each.noise <= _MOST_NOISE]
        chosen = chosen or named * any(map(_is_worded, named))
    denied = [_fits(each, view) for each in mentions if each.denied and _has_source(each)]
    for _, group in groupby(chosen, lambda each: each.version):
        plans = _corrected_draws(plans, _fitted(list(group), left, view), denied, view) or plans
    if not plans:
        return _unnamed_draws(firm, left, view)
    last = plans[0][-1]
    for each in mentions:
        if each.shape == Kind.NUMBER and each.version > last.version and not each.noise:
            number = each.card.value if each.card else None
            if number in view.game.seat_numbers and not each.denied:
                plans = [[*plans[0][:-1], Mention(Kind.DRAW, piles=frozenset([number or 0]))]]
    if len(plans[0]) >= left:
        return plans
    if any(each.times == 2 for each in firm):
        return [[last, last._replace(card=None)]]
    # As in "That D7 will do nicely, and one from the deck".
    others = [each for each in named if not each.aside and each not in chosen]
    if others and (others[-1].piles, others[-1].card) != (last.piles, last.card):
        both = sorted([last, others[-1]], key=lambda each: each.start)
        return [both] if others[-1].sentence == last.sentence else [both, *plans]
    return plans


def _fitted(draws: Sequence[Mention], left: int, view: View) -> list[Plan]:
    """The ways to make no more draws of these than the turn has left."""
    plan = _singles(draws, view)
    if _may_repeat(draws) and len(plan) == 2:
        first, second = (_fits(each, view) for each in draws)
        if first == second:
            return [plan[:1], plan]
    if len(plan) <= left:
        ordered = len(plan) == 2 and (plan[0].position == 2 or plan[1].position == 1)
        return [plan[::-1] if ordered else plan] if plan else []
    if len(draws) == left and draws[0].sentence == draws[-1].sentence and draws[-1].times == 1:
        return [list(draws)]
    # A draw may be said twice, as in "the D7, from pile 1".
    distinct = [next(same) for _, same in groupby(plan, lambda each: _fits(each, view))]
    sentences = [list(each) for _, each in groupby(plan, lambda each: each.sentence)]
    whole = [each for each in sentences if len(each) == left]
    if len(sentences) == 1 and len(distinct) == left:
        return [distinct]
    return _clearest([plan[-left:], *whole[::-1], plan[:left]])


def _clearest(plans: Sequence[Plan]) -> list[Plan]:
    def doubt(plan: Plan) -> tuple[bool, ...]:
        noisy = any(each.noise > 1 or (each.noise and each.guessed) for each in plan)
        return noisy, not any(each.has_verb for each in plan)

    least = min(map(doubt, plans), default=None)
    return [plan for plan in plans if doubt(plan) == least]


def _corrected_draws(
    old: list[Plan], new: list[Plan], denied: Sequence[list[Action]], view: View
) -> list[Plan]:
    """One new draw replaces the one that it says, or one that is denied, or else either."""
    if not old or not new or len(new[0]) == _draws_left(view):
        return new
    draw, before = new[0][0], old[0]
    if len(before) == 1:
        return [[*before, draw]] if draw.position == 2 else [[draw], [*before, draw]]
    options = {2: [before[0], draw], 1: [draw, before[1]]}
    replaced = [at for at in options if draw.position == at]
    replaced = replaced or [at for at in options if _fits(before[at - 1], view) in denied][:1]
    return [options[at] for at in replaced or options]


def _unnamed_draws(draws: Sequence[Mention], left: int, view: View) -> list[Plan]:
    """Such as "draw two cards". That is most likely the deck, but a number may be a pile."""
    for draw in draws:
        if not draw.noise and (draw.has_verb or draw.times == 2):
            plans = [[_FROM_DECK] * min(max(draw.times, len(draws)), left)]
            if draw.shape.endswith("Vn") and view.game.seat(draw.times).pile:
                plans.append([Mention(Kind.DRAW, piles=frozenset([draw.times]))])
            return plans
    return []


def _rest_plans(mentions: Sequence[Mention], view: View, *, drawing: bool) -> list[Plan]:
    """The plant and the discard."""
    plants, discards = (
        _chosen(mentions, verb, view, drawing) for verb in (Kind.PLANT, Kind.DISCARD)
    )
    seat = view.game.seat(require_turn(view).seat)
    supposed = all(each.aside for each in plants)
    loose = [e for e in mentions if not e.verb and not e.denied and (supposed or not e.aside)]
    held = [e for e in loose if e.shape == Kind.CARD and e.card and any(map(e.card.fit, seat.hand))]
    placed = [each for each in loose if each.places and not each.noise]
    if require_turn(view).step is Step.DISCARD:
        return [[each] for each in discards or _as(Kind.DISCARD, held[-1:])]
    if not plants and not drawing and held and placed:
        plants = _as(Kind.PLANT, held[:1])
    plans: list[Plan] = []
    for plant in plants:
        earlier = [each.card for each in held if each.start < plant.start]
        later = [each.places for each in loose if each.places and each.start > plant.start]
        whole = plant._replace(
            card=plant.card or next(reversed(earlier), None),
            places=plant.places or next(iter(later), ()),
        )
        spare = [e for e in held if e.version == plant.version and not _may_be(e.card, whole.card)]
        spare.sort(key=lambda each: (each.noise, -each.start))
        for discard in discards or _as(Kind.DISCARD, spare[:1]):
            plans += _amended(whole, discard, mentions, seat)
        if not discards and not spare:
            plans += [plan[:1] for plan in _amended(whole, whole, mentions, seat)]
    return plans or [[each] for each in discards if not drawing]


def _may_be(one: Cards | None, other: Cards | None) -> bool:
    """Whether the two could be the same card."""
    pairs = zip(one or Cards(), other or Cards(), strict=True)
    return all(None in pair or pair[0] == pair[1] for pair in pairs)


def _as(verb: Kind, mentions: Sequence[Mention]) -> list[Mention]:
    return [each._replace(verb=verb) for each in mentions]


def _chosen(mentions: Sequence[Mention], verb: Kind, view: View, drawing: bool) -> list[Mention]:
    """Those of the last version that are worded most clearly."""
    said = [each for each in mentions if each.verb is verb and not each.denied]
    seats = view.game.seats
    cards = [*seats[require_turn(view).seat - 1].hand, *(c for s in seats for c in s.pile[-2:])]
    possible = [each for each in said if not each.card or any(map(each.card.fit, cards))]
    firm = list(filter(_is_firm, possible)) or ([] if drawing else possible)
    firm = firm or list(filter(_is_firm, said))
    chosen: list[Mention] = []
    for _, group in groupby(firm, lambda each: each.version):
        new = list(group)
        if chosen:
            old = chosen[0]
            new = [e._replace(card=e.card or old.card, places=e.places or old.places) for e in new]
        whole = [each for each in new if each.card and (each.places or verb is Kind.DISCARD)]
        chosen = [plan[0] for plan in _clearest([[each] for each in (whole or new)[::-1]])]
    return chosen


def _amended(
    plant: Mention, discard: Mention, mentions: Sequence[Mention], seat: Seat
) -> list[Plan]:
    """After a correction that names only a card or a place, as in "sorry, J2"."""
    plans = [[plant, discard]]
    denied = [each.card for each in mentions if each.denied and each.card]
    for each in mentions:
        newer = each.version > min(plant.version, discard.version) or each.shape in "SO"
        after = each.start > min(plant.start, discard.start)
        if (
            each.verb
            or each.denied
            or each.aside
            or each.noise > _MOST_NOISE
            or not (newer and after)
        ):
            continue
        plant, discard = plans[0]
        if each.shape == Kind.SWAP:
            plans = [[plant._replace(card=discard.card), discard._replace(card=plant.card)]]
        elif each.shape == Kind.OPPOSITE:
            plans = [[plant._replace(places=tuple(map(_opposite, plant.places))), discard]]
        elif each.places and each.version > plant.version:
            plans = [[plant._replace(places=each.places), discard]]
        elif each.card in (plant.card, discard.card):
            denied += [each.card] if each.card else []
        elif each.card and all(each.card) and _may_be(each.card, discard.card):
            plans = [[plant, discard._replace(card=each.card)]]
        elif each.card:
            plans = list(_with_card(each.card, plant, discard, denied, seat)) or plans
    return plans


def _with_card(
    new: Cards, plant: Mention, discard: Mention, denied: Sequence[Cards], seat: Seat
) -> Iterator[Plan]:
    """It replaces the card that is denied, or else one of its own species, or else either."""
    olds = [each.card or Cards() for each in (plant, discard)]
    slots = [at for at in (1, 0) if any(_may_be(olds[at], card) for card in denied)]
    slots = slots or [at for at in (1, 0) if new.species in (None, olds[at].species)] or [1, 0]
    for at in slots:
        wanted = new._replace(species=new.species or olds[at].species)
        for card in seat.hand:
            if card != HIDDEN and wanted.fit(card) and not olds[at].fit(card):
                plan = [plant, discard]
                plan[at] = plan[at]._replace(card=Cards(card.species, card.value))
                yield plan


def _opposite(place: Place) -> Place:
    cells = tuple(Cell(-cell.x, -cell.y) for cell in place.cells)
    return place._replace(cells=cells, side=_OPPOSITES.get(place.side, place.side))


def _moves(plan: Plan, view: View) -> list[Move]:
    """Raises a Refusal that says why, if it fits no legal move or too many."""
    ways: list[tuple[Move, View]] = [((), view)]
    for mention in plan:
        fitting = [(move, now, action) for move, now in ways for action in _fits(mention, now)]
        if not fitting:
            _explain(mention, ways[0][1])
        if len(fitting) > MOST_READINGS:
            only(_strict(mention), list(dict.fromkeys(action for _, _, action in fitting)))
        ways = [((*move, action), rehearse(now, [action])) for move, now, action in fitting]
    # The order of two draws makes no difference.
    return list({frozenset(move): move for move, _ in reversed(ways)}.values())[::-1]


def _fits(mention: Mention, view: View, *, anywhere: bool = False) -> list[Action]:
    """With `anywhere`, a card that a first draw would uncover counts too."""
    card, seat = mention.card or Cards(), view.game.seat(require_turn(view).seat)
    fitting: list[Action] = []
    for action in legal_actions(view):
        match action:
            case Draw(pile) if mention.verb is Kind.DRAW:
                shown = view.game.seat(pile).pile[-1 - anywhere :] if pile else ()
                fits = mention.piles is None or (pile or DECK) in mention.piles
                fits = fits and (not mention.card or any(map(card.fit, shown)))
            case Plant(planted, cell) if mention.verb is Kind.PLANT:
                fits = card.fit(planted) and all(_is_at(cell, p, seat) for p in mention.places)
            case Discard(discarded) if mention.verb is Kind.DISCARD:
                fits = card.fit(discarded)
            case _:
                fits = False
        fitting += [action] if fits else []
    return fitting


def _is_at(cell: Cell, place: Place, seat: Seat) -> bool:
    if place.cells:
        return cell in place.cells
    offsets = [OFFSETS[place.side]] if place.side in OFFSETS else OFFSETS.values()
    anchors = [tree.cell for tree in seat.arboretum if (place.anchor or Cards()).fit(tree.card)]
    return any((cell.x - anchor.x, cell.y - anchor.y) in offsets for anchor in anchors)


def _strict(mention: Mention) -> str:
    """As near as the strict grammar comes to it."""
    if mention.verb is Kind.DRAW:
        pile = min(mention.piles or [DECK])
        return f"draw {mention.card}" if mention.card else write_action(Draw(pile or None))
    if mention.verb is Kind.DISCARD:
        return f"discard {mention.card or ''}".strip()
    places = [
        f"at {place.cells[0]}" if place.cells else f"{place.side} {place.anchor}"
        for place in mention.places
        if place.cells or (place.anchor and all(place.anchor))
    ]
    return " ".join(["plant", str(mention.card or ""), *places[:1]]).strip()


def _explain(mention: Mention, view: View) -> None:
    """The strict grammar and the rules say best what is wrong."""
    card = mention.card
    if mention.verb is Kind.DRAW and card and not card.species and _draws_left(view):
        raise UnreadableMove(
            phrase("No card of value {value} lies on top there. Name a pile.", value=card.value)
        )
    rehearse(view, [read_action(_strict(mention), view, [])])
    raise AmbiguousMove(
        phrase(
            'Your "{action}" comes with another card, pile or place that doesn\'t fit it. '
            "Name only one.",
            action=_strict(mention),
        )
    )
