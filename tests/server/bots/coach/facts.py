"""Checks a reason, as the API sends it, on the real game with the rules engine alone."""

import re

from arboretum.v1.reasons_pb2 import ReasonKind
from arboretum_server.rules.arboretum import Cell, Tree, free_cells
from arboretum_server.rules.cards import Card, cards_in_play
from arboretum_server.rules.commands import Discard, Draw, Plant
from arboretum_server.rules.paths import best_paths, path_through, rising_runs
from arboretum_server.rules.scoring import score
from arboretum_server.rules.sight import see
from arboretum_server.rules.turn import legal_actions
from arboretum_server.views.cards import CARDS, SPECIES
from tests.server.bots.positions import after


def check(reason, game, move, other):
    """`other` is the move that the reason compares `move` with."""
    facts = Facts(reason, game, *((other, move) if reason.against else (move, other)))
    getattr(facts, ReasonKind.Name(reason.kind).removeprefix("REASON_KIND_").lower())()
    assert not reason.against or "other move" in reason.text or "After this move" in reason.text
    facts.figures_hold()
    named = set(re.findall(r"\b[A-Z][1-8]\b", reason.text))
    eight = {f"{facts.species}8"} if "EIGHT" in ReasonKind.Name(reason.kind) else set()
    guessed = [facts.card] if reason.HasField("fate") else []
    assert named <= {*map(str, (*facts.seen(game), *facts.cards, *guessed)), *eight}


def rights_now(game, seat):
    """By species, whether the seat may score it with the hands as they are. It is the rule again,
    in few steps, since a benchmark asks it a quarter of a million times."""
    sums = {card.species: [0] * len(game.seats) for card in cards_in_play(len(game.seats))[::8]}
    held = {card: at for at, each in enumerate(game.seats) for card in each.hand}
    cancels = game.setup.options.one_cancels_eight
    for card, at in held.items():
        if not (cancels and card.value == 8 and held.get(Card(card.species, 1), at) != at):
            sums[card.species][at] += card.value
    return [each[seat - 1] == max(each) for each in sums.values()]


def card_of(message):
    return next((card for card, same in CARDS.items() if same == message), None)


def points(arboretum, species):
    return max(
        (p.points for p in best_paths(arboretum) if p.cards[0].species == species), default=0
    )


def plantings(arboretum, card):
    return [(*arboretum, Tree(card, cell)) for cell in free_cells(arboretum)]


class Facts:
    """A method for each kind of reason."""

    def __init__(self, reason, game, move, other):
        self.reason, self.game, self.move, self.other = reason, game, move, other
        self.me, self.card = game.turn.seat, card_of(reason.card)
        self.species = next((s for s, number in SPECIES.items() if number == reason.species), None)
        self.path, self.cards = (tuple(map(card_of, c)) for c in (reason.path.cards, reason.cards))
        self.cell = Cell(reason.cell.x, reason.cell.y)
        made = other if reason.about_other_move else move
        if "from under it" in reason.text:
            made = (*move, *move)
        self.then = after(game, made)
        self.trees_before, self.trees = (g.seat(self.me).arboretum for g in (game, self.then))
        # A card that comes from the deck isn't known when the move is chosen.
        self.hand = tuple(c for c in self.then.seat(self.me).hand if c in self.seen(game))

    def seen(self, game):
        public = (
            (*seat.shown, *seat.pile, *(tree.card for tree in seat.arboretum))
            for seat in game.seats
        )
        return {*game.seat(self.me).hand, *(card for cards in public for card in cards)}

    def known_hands(self):
        return [self.hand if n == self.me else s.shown for n, s in enumerate(self.then.seats, 1)]

    def lines(self, hands):
        cancels = self.game.setup.options.one_cancels_eight
        scores = score(hands, [()] * len(hands), [self.species], one_cancels_eight=cancels)
        return [each.by_species[0] for each in scores]

    def is_best_path(self, arboretum, before):
        assert self.path in set(rising_runs(arboretum))
        assert self.path[0].species == self.path[-1].species == self.species
        assert path_through(self.path).points == self.reason.path.points
        assert self.reason.path.points - points(before, self.species) == self.reason.gain > 0
        assert f"worth {self.reason.path.points}" in self.reason.text

    def sums_hold(self):
        lines = self.lines(self.known_hands())
        assert self.reason.seat != self.me
        assert lines[self.me - 1].hand_sum == self.reason.own_sum
        assert lines[self.reason.seat - 1].hand_sum == self.reason.known_sum
        assert re.search(rf"(you|hold) {self.reason.own_sum}\b", self.reason.text)

    def figures_hold(self):
        """What is given as certain must be so in the real hands."""
        reason = self.reason
        for each in reason.holdings:
            real = self.lines([seat.hand for seat in self.then.seats])[each.seat - 1]
            assert not each.exact or each.likely_sum == real.hand_sum
        if reason.holdings:
            assert [each.seat for each in reason.holdings] == [
                seat for seat in self.game.seat_numbers if seat != self.me
            ]
        if reason.HasField("right") and not reason.about_other_move:
            planned = {card_of(tree.card) for tree in reason.plan}
            hands = [tuple(set(seat.hand) - planned) for seat in self.then.seats]
            said = reason.right.other_move if reason.against else reason.right.this_move
            assert said not in (0, 1) or said == self.lines(hands)[reason.right.seat - 1].may_score

    def right_holds(self, owner):
        assert self.card in self.hand
        assert self.card.species == self.species
        assert self.reason.path.points == points(self.then.seat(owner).arboretum, self.species)
        self.sums_hold()
        if self.reason.certain:
            planted = {tree.card for seat in self.then.seats for tree in seat.arboretum}
            rest = set(cards_in_play(len(self.game.seats))) - planted - set(self.hand)
            assert self.lines([self.hand, tuple(rest)])[0].may_score

    def is_on_offer(self):
        assert self.then.deck
        assert self.reason.seat != self.me
        assert any(self.card in seat.pile[-1:] for seat in self.then.seats)
        assert Discard(self.card) not in self.move

    def none_found(self):
        assert self.reason.estimate

    outweighed = close_call = none_found

    def played_out(self):
        scored = self.reason.scored
        gain = (scored.this_move - scored.other_move) * (1 if scored.seat == self.me else -1)
        assert self.reason.estimate
        assert (gain < 0) == self.reason.against

    def gets_planted(self):
        self.played_out()
        fate, scored = self.reason.fate, self.reason.scored
        helps = (fate.this_move - fate.other_move) * (scored.this_move - scored.other_move) > 0
        assert helps == (fate.seat == scored.seat)
        assert self.card.species == self.species
        assert self.card not in {tree.card for seat in self.game.seats for tree in seat.arboretum}

    ends_in_hand = gets_planted

    def tied_sum(self):
        assert self.then.result
        assert self.reason.path.points == points(self.trees, self.species) > 0
        lines = self.lines([seat.hand for seat in self.then.seats])
        if not self.reason.estimate:
            for seat in (self.me, self.reason.seat):
                assert lines[seat - 1].may_score
                assert lines[seat - 1].hand_sum == self.reason.own_sum

    def tie_break(self, won):
        if not self.reason.estimate:
            mine, theirs = (self.then.result.scores[n] for n in (self.me - 1, 2 - self.me))
            assert mine.total == theirs.total
            assert mine.species_planted != theirs.species_planted
            assert (mine.species_planted > theirs.species_planted) == won

    def wins_tie_break(self):
        self.tie_break(won=True)

    def loses_tie_break(self):
        self.tie_break(won=False)

    def only_move(self):
        assert legal_actions(see(self.game, self.me)) == [*self.move]

    def makes_path(self):
        assert self.move[0] == Plant(self.card, self.cell)
        assert self.card in self.path
        self.is_best_path(self.trees, self.trees_before)
        assert points(self.trees, self.species) == self.reason.path.points

    def opens_path(self):
        trees, cells = self.trees, []
        for tree in self.reason.plan:
            card, cell = card_of(tree.card), Cell(tree.cell.x, tree.cell.y)
            assert card in self.hand
            assert cell in free_cells(trees)
            trees, cells = (*trees, Tree(card, cell)), [*cells, cell]
        self.is_best_path(trees, self.trees_before)
        left = set(self.hand) - {tree.card for tree in trees}
        assert self.reason.own_sum == sum(c.value for c in left if c.species == self.species)
        assert self.card in self.path if self.card else self.cell in cells
        assert self.then.deck or (isinstance(self.move[0], Draw) and len(cells) == 1)

    def leaves_room(self):
        assert self.move[0] == Plant(self.card, self.cell)
        assert self.cards
        assert self.then.deck
        for card in self.cards:
            assert card not in self.seen(self.game)
            best = max(points(trees, self.species) for trees in plantings(self.trees, card))
            assert best > points(self.trees, self.species)

    def keeps_right(self):
        self.right_holds(self.me)

    def contests_right(self):
        self.right_holds(self.reason.seat)

    def cancels_eight(self):
        eight = Card(self.species, 8)
        assert self.lines([self.hand, (eight,)])[1].eight_cancelled
        if self.reason.seat:
            assert eight in self.then.seat(self.reason.seat).shown
        else:
            assert eight not in self.seen(self.game)

    def protects_eight(self):
        rest = tuple(card for card in self.hand if card != self.card)
        assert self.card in self.hand
        assert self.lines([rest, (self.card,)])[0].eight_cancelled

    def gives_card(self):
        self.is_on_offer()
        theirs = self.then.seat(self.reason.seat).arboretum
        trees = next(t for t in plantings(theirs, self.card) if self.path in set(rising_runs(t)))
        self.is_best_path(trees, theirs)

    def gives_right(self):
        self.is_on_offer()
        self.sums_hold()

    def spare_discard(self):
        assert self.move[-1] == Discard(self.card)
        assert self.species not in {t.card.species for s in self.then.seats for t in s.arboretum}

    def improves_a_path(self, card):
        total = sum(path.points for path in best_paths(self.trees))
        return any(
            sum(p.points for p in best_paths(t)) > total for t in plantings(self.trees, card)
        )

    def idle_draw(self):
        assert self.game.seat(self.other[0].pile).pile[-1] == self.card
        assert not self.improves_a_path(self.card)

    def useful_unseen(self):
        unseen = set(cards_in_play(len(self.game.seats))) - self.seen(self.game)
        assert self.move == (Draw(),)
        assert set(self.cards) == set(filter(self.improves_a_path, unseen))
        assert f"{len(self.cards)} of the {len(unseen)} card" in self.reason.text

    def draw_can_wait(self):
        assert self.card in after(self.game, [*self.move, *self.other]).seat(self.me).hand

    def ends_game(self):
        assert self.game.deck
        assert not self.then.deck

    def hastens_end(self):
        assert len(self.game.deck) - 1 == len(self.then.deck) > 0
        assert f"leaves {len(self.then.deck)} card" in self.reason.text

    def prolongs_game(self):
        assert self.game.deck == self.then.deck != ()
        if self.reason.certain:
            assert self.then.turn.step.name == "PLANT"
            assert len(self.then.deck) > 2 * (len(self.game.seats) - 1)
