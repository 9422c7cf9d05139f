"""How a seat stands in each species, by what it may see.

The paths and sums are facts. The worths and chances are rules of thumb, in points, which only
decide what is worth saying. They are never shown.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import erf, sqrt
from typing import NamedTuple

from arboretum_server.bots.coach.plans import Plan, plans
from arboretum_server.rules.arboretum import Arboretum
from arboretum_server.rules.cards import HIDDEN, Card, Cards, Species, cards_in_play
from arboretum_server.rules.game import Game, Step
from arboretum_server.rules.paths import NO_PATH, Path, best_paths
from arboretum_server.rules.placements import placements
from arboretum_server.rules.sight import View

_LONGEST_PLAN = 3
_A_TURN = 0.75
"""What is left of a plan's gain for each tree that it needs: other plans want that turn too."""
_DRAWN = 0.2
"""The chance of getting one unseen card in time to use it."""
_TAKEN = 0.6
"""The chance that an opponent takes a card that suits them from the top of a pile."""


class Claim(NamedTuple):
    """One seat's part in the contest for a species."""

    seat: int
    known_sum: int
    path: Path
    worth: float
    """What the right to score would bring it."""
    chance: float
    """Of getting that right."""


class Gift(NamedTuple):
    """A card on top of a pile, with which an opponent could make a better path."""

    card: Card
    seat: int
    path: Path
    gain: int
    worth: float


class Stake(NamedTuple):
    held: Cards
    """The seat's cards of the species."""
    plan: Plan
    """The most promising one. It has no trees if the path that stands is the best."""
    room: dict[Card, int]
    """The unseen cards that would make a better path, with that path's points."""
    own: Claim
    rivals: tuple[Claim, ...]
    gifts: tuple[Gift, ...]

    @property
    def worth(self) -> float:
        theirs = sum(rival.worth * rival.chance for rival in self.rivals)
        theirs += max((gift.worth for gift in self.gifts), default=0)
        return self.own.worth * self.own.chance - theirs / len(self.rivals)


def species_in_play(game: Game) -> list[Species]:
    return list(dict.fromkeys(card.species for card in cards_in_play(len(game.seats))))


def unseen(game: Game) -> Cards:
    seen = {card for seat in game.seats for card in (*seat.hand, *seat.pile)}
    seen |= {tree.card for seat in game.seats for tree in seat.arboretum}
    return tuple(card for card in cards_in_play(len(game.seats)) if card not in seen)


def on_offer(view: View) -> Cards:
    """The top cards that the next player will find. There is none once the deck is empty."""
    game = view.game
    covered = view.seat if is_drawing(view) else None  # by the discard that is still to come
    piles = [seat.pile for number, seat in enumerate(game.seats, 1) if number != covered]
    return tuple(pile[-1] for pile in piles if pile and game.deck)


def is_drawing(view: View) -> bool:
    assert view.game.turn, "somebody is to move"
    return view.game.turn.step in (Step.FIRST_DRAW, Step.SECOND_DRAW)


def known_sum(game: Game, seat: int, species: Species) -> int:
    """Of the cards in sight. An 8 counts unless the 1 is in sight in another hand."""
    values = [card.value for card in game.seat(seat).hand if card.species == species]
    one_is_held = any(Card(species, 1) in each.hand for each in game.seats)
    cancelled = game.setup.options.one_cancels_eight and one_is_held and 1 not in values
    return sum(value for value in values if not (value == 8 and cancelled))


def later_turns(game: Game) -> float:
    """About how many each seat has to come. A turn takes one or two cards from the deck."""
    return len(game.deck) / (1.5 * len(game.seats))


def stakes(view: View, turns: float) -> dict[Species, Stake]:
    """`turns` is about how many trees the seat will still plant."""
    game, me = view.game, view.seat
    assert me, "a stake is a seat's"
    hidden = unseen(game)
    hand = tuple(card for card in game.seat(me).hand if card != HIDDEN)
    arboretum = game.seat(me).arboretum
    tops = on_offer(view)
    rooms = best_placements(arboretum, hidden if game.deck else ())
    found = {}
    for species in species_in_play(game):
        chances = _chances_of_right(view, species, hidden, tops)
        plan, worth = _best_plan(arboretum, hand, species, turns)
        room = {card: path.points for (card, kind), path in rooms.items() if kind == species}
        path = _best_path(arboretum, species)
        held = tuple(sorted(card for card in hand if card.species == species))
        worth += _DRAWN * min(1, turns / 2) * _room_worth(room, path, species)
        own = Claim(me, known_sum(game, me, species), path, worth, chances[me])
        rivals = tuple(
            _rival(game, seat, species, chances[seat]) for seat in game.seat_numbers if seat != me
        )
        gifts = tuple(gift for rival in rivals for gift in _gifts(game, rival, species, tops))
        found[species] = Stake(held, plan, room, own, rivals, gifts)
    return found


@lru_cache(maxsize=64)
def best_placements(arboretum: Arboretum, cards: Cards) -> dict[tuple[Card, Species], Path]:
    """The best path of each species that each card could make, if it beats the one that stands."""
    best: dict[tuple[Card, Species], Path] = {}
    for placement in placements(arboretum, cards) if cards else ():
        for path in placement.paths:
            key = placement.tree.card, path.cards[0].species
            if path.points > best.get(key, NO_PATH).points:
                best[key] = path
    return best


_best_paths = lru_cache(maxsize=64)(best_paths)


def _best_path(arboretum: Arboretum, species: Species) -> Path:
    return next((p for p in _best_paths(arboretum) if p.cards[0].species == species), NO_PATH)


def _best_plan(
    arboretum: Arboretum, hand: Cards, species: Species, turns: float
) -> tuple[Plan, float]:
    standing = _best_path(arboretum, species)

    def worth(plan: Plan) -> float:
        needed = len(plan.trees)
        if not needed:
            return plan.path.points + _promise(plan.path, turns)
        gain = plan.path.points - standing.points + _promise(plan.path, turns - needed)
        in_time = min(1, (turns - needed + 1) / 1.5)
        return standing.points + _promise(standing, turns) / 2 + in_time * gain * _A_TURN**needed

    most = min(_LONGEST_PLAN, int(turns + 0.9))
    better = (p for p in plans(arboretum, hand, species, most) if p.path.points > standing.points)
    best = max((Plan(standing, ()), *better), key=worth)
    # With time left, the right to any species may come to be worth something.
    return best, worth(best) + min(turns, 5) / 4


def _promise(path: Path, turns: float) -> float:
    """A short path of one species may yet reach four trees, and so count double."""
    pure = len({card.species for card in path.cards}) == 1 and len(path.cards) < 4
    return pure * (len(path.cards) - 1) * max(0, min(turns, 3)) / 4


def _room_worth(room: dict[Card, int], path: Path, species: Species) -> float:
    """A card of another species is seldom spent on a path."""
    return sum(
        (points - path.points) * (1 if card.species == species else 0.15)
        for card, points in room.items()
    )


def _rival(game: Game, seat: int, species: Species, chance: float) -> Claim:
    arboretum = game.seat(seat).arboretum
    path, planted = _best_path(arboretum, species), _of(species, (t.card for t in arboretum))
    growth = min(later_turns(game), 3) * (0.2 + 0.45 * min(len(planted), 3))
    return Claim(seat, known_sum(game, seat, species), path, path.points + growth, chance)


def _gifts(game: Game, rival: Claim, species: Species, tops: Cards) -> Iterable[Gift]:
    for (card, kind), path in best_placements(game.seat(rival.seat).arboretum, tops).items():
        if kind == species:
            gain = path.points - rival.path.points
            yield Gift(card, rival.seat, path, gain, _TAKEN * gain * (0.25 + 0.75 * rival.chance))


def _chances_of_right(view: View, species: Species, hidden: Cards, tops: Cards) -> dict[int, float]:
    """Each seat's final sum is taken to be normally distributed around a fair share of the rest."""
    game = view.game
    rest, offered = _of(species, hidden), _of(species, tops)
    from_deck = 0.5 * len(game.deck) / len(game.seats)
    mean, variance = {}, {}
    for number, seat in enumerate(game.seats, 1):
        share = min(1, (seat.hand.count(HIDDEN) + from_deck) / max(1, len(hidden)))
        taken = 0 if number == view.seat else _TAKEN / 2 / (len(game.seats) - 1)
        shares = [(c.value, share) for c in rest] + [(c.value, taken) for c in offered]
        mean[number] = known_sum(game, number, species) + sum(v * p for v, p in shares)
        variance[number] = sum(v * v * p * (1 - p) for v, p in shares) + later_turns(game) + 0.1
    if game.setup.options.one_cancels_eight:
        for number, lost in _eights_at_risk(game, species, hidden).items():
            mean[number] -= 8 * lost
            variance[number] += 64 * lost * (1 - lost)
    chances = dict.fromkeys(mean, 1.0)
    for one in mean:
        for other in mean:
            if other != one:
                lead = mean[one] - mean[other] + 0.5  # All who tie may score.
                chances[one] *= (1 + erf(lead / sqrt(2 * (variance[one] + variance[other])))) / 2
    return chances


def _eights_at_risk(game: Game, species: Species, hidden: Cards) -> dict[int, float]:
    """By seat, the chance that an 8 which was counted for it is cancelled after all."""
    one, eight = Card(species, 1), Card(species, 8)
    held = {card: n for n, seat in enumerate(game.seats, 1) for card in seat.hand}
    if eight in held and one not in held:
        in_play = one in hidden or any(one in seat.pile[-1:] for seat in game.seats if game.deck)
        return {held[eight]: 0.5 * in_play}
    if one in held and eight in hidden:
        return {
            number: seat.hand.count(HIDDEN) / len(hidden)
            for number, seat in enumerate(game.seats, 1)
            if number != held[one]
        }
    return {}


def _of(species: Species, cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card.species == species]
