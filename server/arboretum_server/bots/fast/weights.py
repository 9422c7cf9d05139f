"""The numbers in `medium`'s rules of thumb. The tuned ones are in `bots/weights`."""

from typing import NamedTuple


class Weights(NamedTuple):
    """The defaults are where tuning starts."""

    in_hand: float = 0.5
    """The worth of a point that cards in the hand could add to a path."""
    in_hand_early: float = 0.1
    """More of that, early in the game."""
    unseen: float = 0.05
    """The same for unseen cards, early in the game."""
    room: float = 0.15
    """For each free cell at the ends of a run of one species."""
    run: float = 1.2
    """For each tree in such a run, on its way to the four that double it."""
    long_run: float = 0.5
    """For its third tree."""
    openings: float = 0.1
    """For each card that could still join it."""
    spending: float = 0.1
    """How far a card that is meant for a path stops counting for the right to score."""
    holding: float = 0.1
    """For each pip in the hand, early on."""
    holding_many: float = 0.1
    """For each card of a species after the first, early on."""
    denial: float = 0.8
    """The opponents' points against one's own."""
    threat: float = 0.1
    """The worth of a point that unseen cards could add to an opponent's path."""
    gift: float = 0.5
    """The same for the card on top of one's own pile."""
    gift_claim: float = 0.3
    """How far that card counts towards an opponent's right to score."""
    keeping: float = 0.7
    drawing: float = 0.03
    """These two go to `weigh_claims`."""
    caution: float = 2.3
    """How much doubt about the others' hands lowers the trust in one's own."""
    spare: float = 0.1
    """What a card must add, to be kept in place of the hand's weakest."""
    digging: float = 0.4
    """For the card that drawing from a pile would uncover."""
    patience: float = 0.15
    """Against the deck, for each card that is waiting to be planted when turns are short."""
    deck: float = 0.1
    """For drawing from the deck, where nobody sees the card."""
    hurry: float = 0.3
    """For running the deck down when ahead, and sparing it when behind."""
    last_turn: float = 1.5
    """For taking the last turn."""
    last_turn_given: float = 5.0
    """Against leaving it to the next player."""
    even_deck: float = 0.1
    """For leaving a low deck odd, which bears on who gets that turn."""
