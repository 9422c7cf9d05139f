"""What can be said for one move against another, by the rules alone.

Each fact comes with a weight by rule of thumb. `comparing` decides which are worth saying.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from arboretum_server.bots.coach.reasons import Kind, Move, Reason
from arboretum_server.bots.coach.stakes import (
    Claim,
    Stake,
    best_placements,
    is_drawing,
    known_sum,
    later_turns,
    on_offer,
    stakes,
    unseen,
)
from arboretum_server.rules.cards import Card, Cards, Species
from arboretum_server.rules.commands import Discard, Draw, Plant
from arboretum_server.rules.game import Step
from arboretum_server.rules.prospects import Prospect, rights
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import rehearse

_SLIGHT = 0.15
_DECK_CARD = 0.8
"""About what a card from the deck is worth."""


class Weighed(NamedTuple):
    weight: float
    """About how many points it is worth."""
    reason: Reason


class Outcome(NamedTuple):
    move: Move
    """Empty for the position as it stands."""
    view: View
    stakes: dict[Species, Stake]

    @property
    def plant(self) -> Plant | None:
        return next((action for action in self.move if isinstance(action, Plant)), None)


@lru_cache(maxsize=128)
def outcome(view: View, move: Move) -> Outcome:
    """Cached, since a hint compares each of its moves twice, and a review is read many times."""
    # The turn is put back, since `rights` says nothing of a game that is over.
    after = View(rehearse(view, move).game._replace(turn=view.game.turn), view.seat)
    return Outcome(move, after, stakes(after, is_drawing(view) + later_turns(view.game)))


def by_species(view: View, move: Move, other: Move) -> Iterator[Weighed]:
    """Facts about paths, the right to score, and the cards that are left on the piles."""
    after, instead = outcome(view, move), outcome(view, other)
    for species in after.stakes:
        for find in (_paths, _rights, _gifts):
            yield from find(view, after, instead, species)
    if other and isinstance(draw := move[0], Draw):
        yield from _uncovered(view, draw)


def of_the_draw(view: View, move: Move, other: Move) -> Iterator[Weighed]:
    """Facts about the deck, and about drawing from it and not from a pile."""
    if isinstance(move[0], Draw):
        after, instead = outcome(view, move), outcome(view, other)
        yield from _timing(view, after, instead)
        yield from _against_the_pile(view, after, instead)


def _paths(view: View, after: Outcome, instead: Outcome, species: Species) -> Iterator[Weighed]:
    stake, other = after.stakes[species], instead.stakes[species]
    weight = (stake.own.worth - other.own.worth) * stake.own.chance
    before = outcome(view, ()).stakes[species].own.path.points
    plant, made, (path, trees) = after.plant, stake.own.path, stake.plan
    if plant and made.points > other.own.path.points:
        reason = Reason(Kind.MAKES_PATH, species, *plant, path=made, gain=made.points - before)
        at_once = (made.points - other.own.path.points) * stake.own.chance / 2
        yield Weighed(max(weight, at_once), reason)
    # The hand had this plan before the move too, but it is what the tree is planted for.
    purpose = plant and plant.card in path.cards and not instead.move
    if trees and (purpose or _has_the_better_plan(stake, other)):
        if purpose:
            weight = max(weight, (path.points - made.points) * stake.own.chance / 2)
        reason = Reason(Kind.OPENS_PATH, species, path=path, gain=path.points - before, plan=trees)
        if opened := _with_what_opens_it(reason, after, instead):
            yield Weighed(weight, opened)
    elif plant and made.points <= other.own.path.points and (cards := _more_room(stake, other)):
        own = tuple(card for card in cards if card.species == species)
        yield Weighed(weight, Reason(Kind.LEAVES_ROOM, species, *plant, cards=own or cards))


def _has_the_better_plan(stake: Stake, other: Stake) -> bool:
    if stake.plan.path.points != other.plan.path.points:
        return stake.plan.path.points > other.plan.path.points
    return len(stake.plan.trees) < len(other.plan.trees) and stake.own.path == other.own.path


def _with_what_opens_it(reason: Reason, after: Outcome, instead: Outcome) -> Reason | None:
    """The tree that the move plants, or else a card or a cell that the other move gives up."""
    if after.plant and after.plant.card in reason.path.cards:
        return reason._replace(card=after.plant.card, cell=after.plant.cell)
    for card, _ in reason.plan:
        if card not in instead.stakes[card.species].held:
            return reason._replace(card=card)
    if instead.plant and instead.plant.cell in [cell for _, cell in reason.plan]:
        return reason._replace(cell=instead.plant.cell)
    return None


def _more_room(stake: Stake, other: Stake) -> Cards:
    """The unseen cards that would make a better path than they could after the other move."""
    least = other.own.path.points
    return tuple(c for c, points in sorted(stake.room.items()) if points > other.room.get(c, least))


def _rights(view: View, after: Outcome, instead: Outcome, species: Species) -> Iterator[Weighed]:
    stake, other = after.stakes[species], instead.stakes[species]
    for_me = (stake.own.chance - other.own.chance) * stake.own.worth
    against = {
        now: (otherwise.chance - now.chance) * now.worth / len(stake.rivals)
        for now, otherwise in zip(stake.rivals, other.rivals, strict=True)
    }
    weight, strongest = for_me + sum(against.values()), max(stake.rivals, key=lambda r: r.known_sum)
    if kept := [card for card in stake.held if card not in other.held]:
        reason = Reason(Kind.KEEPS_RIGHT, species, kept[-1], path=stake.own.path)
        yield Weighed(for_me, _keeping(after.view, reason, strongest))
        for rival, stopped in against.items():
            reason = Reason(Kind.CONTESTS_RIGHT, species, kept[-1], path=rival.path)
            yield Weighed(stopped, _keeping(after.view, reason, rival))
    elif instead.move:
        offered = set(on_offer(instead.view)) - set(on_offer(after.view))
        if cards := [card for card in offered if card.species == species]:
            target = max(against, key=against.__getitem__)
            rival = target if against[target] > for_me else strongest
            if stake.own.path.points or rival.path.points or stake.plan.trees:
                yield Weighed(weight, _offering(instead.view, max(cards), rival.seat))


def _keeping(view: View, reason: Reason, rival: Claim) -> Reason:
    game, species, card = view.game, reason.species, reason.card
    assert view.seat
    assert species
    eight = Card(species, 8)
    if card == Card(species, 1) and game.setup.options.one_cancels_eight:
        holder = next((n for n in game.seat_numbers if eight in game.seat(n).hand), None)
        if holder == view.seat:
            return Reason(Kind.PROTECTS_EIGHT, species, card)
        if holder or eight in unseen(game):
            return Reason(Kind.CANCELS_EIGHT, species, card, seat=holder)
    prospects = {right.species: right.prospect for right in rights(view)}
    return reason._replace(
        seat=rival.seat,
        own_sum=known_sum(game, view.seat, species),
        known_sum=rival.known_sum,
        certain=prospects[species] is Prospect.CERTAIN,
    )


def _offering(view: View, card: Card, rival: int) -> Reason:
    assert view.seat
    own, theirs = (known_sum(view.game, seat, card.species) for seat in (view.seat, rival))
    return Reason(Kind.GIVES_RIGHT, card.species, card, seat=rival, own_sum=own, known_sum=theirs)


def _gifts(view: View, after: Outcome, instead: Outcome, species: Species) -> Iterator[Weighed]:
    stake, tops = after.stakes[species], on_offer(after.view)
    anyway = max((gift.worth for gift in stake.gifts), default=0)
    for card, seat, path, gain, worth in instead.stakes[species].gifts if instead.move else ():
        if card not in tops:
            reason = Reason(Kind.GIVES_CARD, species, card, seat=seat, path=path, gain=gain)
            yield Weighed((worth - anyway) / len(stake.rivals), reason)


def _timing(view: View, after: Outcome, instead: Outcome) -> Iterator[Weighed]:
    """Whoever draws the deck's last card plays the last turn."""
    left, otherwise = len(after.view.game.deck), len(instead.view.game.deck)
    a_round = 2 * (len(view.game.seats) - 1)
    if otherwise and not left:
        yield Weighed(4, Reason(Kind.ENDS_GAME))
    elif left and not otherwise:
        yield Weighed(4, Reason(Kind.PROLONGS_GAME))
    elif _step(view) is Step.SECOND_DRAW and left > a_round >= otherwise:
        yield Weighed(2, Reason(Kind.PROLONGS_GAME, certain=True))
    elif left != otherwise and left <= 2 * a_round + 4:
        yield Weighed(0.7, Reason(Kind.HASTENS_END if left < otherwise else Kind.PROLONGS_GAME))


def _uncovered(view: View, draw: Draw) -> Iterator[Weighed]:
    """A first draw may be made for the card beneath it."""
    if _step(view) is Step.FIRST_DRAW and draw.pile and len(view.game.seat(draw.pile).pile) > 1:
        beneath = view.game.seat(draw.pile).pile[-2]
        both, one = outcome(view, (draw, draw)), outcome(view, (draw,))
        for species in both.stakes:
            for find in (_paths, _rights):
                for weight, reason in find(view, both, one, species):
                    if reason.card == beneath and not reason.about_other_move:
                        yield Weighed(weight - _DECK_CARD, reason)


def _against_the_pile(view: View, after: Outcome, instead: Outcome) -> Iterator[Weighed]:
    """Where the other move takes a card from a pile."""
    if not (isinstance(draw := instead.move[0], Draw) and draw.pile):
        return
    card, before = view.game.seat(draw.pile).pile[-1], outcome(view, ()).stakes
    worth = sum(stake.worth - before[species].worth for species, stake in instead.stakes.items())
    planned = any(card in stake.plan.path.cards for stake in instead.stakes.values())
    assert view.seat
    if not planned and not best_placements(view.game.seat(view.seat).arboretum, (card,)):
        yield Weighed(_DECK_CARD - worth, Reason(Kind.IDLE_DRAW, card.species, card))
    if after.move == (Draw(),):
        for reason in plain_merits(view, after.move):
            share = len(reason.cards) / len(unseen(view.game))
            yield Weighed(_DECK_CARD + share - worth, reason)
        if _step(view) is Step.FIRST_DRAW and worth > _DECK_CARD:
            yield Weighed(_SLIGHT, Reason(Kind.DRAW_CAN_WAIT, card.species, card))


def plain_merits(view: View, move: Move) -> Iterator[Reason]:
    """What can be said for a move without another to compare it with."""
    if move == (Draw(),):
        rooms = (stake.room for stake in outcome(view, ()).stakes.values())
        if cards := sorted({card for room in rooms for card in room}):
            yield Reason(Kind.USEFUL_UNSEEN, cards=tuple(cards))
    elif isinstance(discard := move[-1], Discard):
        seats = outcome(view, move).view.game.seats
        if all(t.card.species != discard.card.species for seat in seats for t in seat.arboretum):
            yield Reason(Kind.SPARE_DISCARD, discard.card.species, discard.card)


def _step(view: View) -> Step:
    assert view.game.turn, "somebody is to move"
    return view.game.turn.step
