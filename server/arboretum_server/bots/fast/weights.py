"""The numbers in `medium`'s rules of thumb. The tuned ones are in `bots/weights`."""

from typing import NamedTuple


class Weights(NamedTuple):
    """The defaults are where tuning starts."""

    in_hand: float = 0.5
    """The worth of a point that cards in the hand could add to a path."""
    unseen: float = 0.1
    """The same for unseen cards, early in the game."""
    room: float = 0.15
    """For each free cell at the ends of a run of one species."""
    run: float = 0.5
    """For each tree in such a run, on its way to the four that double it."""
    spending: float = 0.1
    """How far a card that is meant for a path stops counting for the right to score."""
    hope: float = 0.1
    """How much of a path counts early on, whoever seems to have the right."""
    holding: float = 0.06
    """For each pip in the hand, early on."""
    denial: float = 1.0
    """The opponents' points against one's own."""
    threat: float = 0.1
    """The worth of a point that unseen cards could add to an opponent's path."""
    gift: float = 0.25
    """The same for the card on top of one's own pile."""
    gift_claim: float = 0.3
    """How far that card counts towards an opponent's right to score."""
    keeping: float = 0.5
    drawing: float = 0.03
    """These two go to `weigh_claims`."""
    caution: float = 2.3
    """How much doubt about the others' hands lowers the trust in one's own."""
    prospect: float = 1.0
    """The points to be had, early on, from the right to a species that has no path yet."""
    spare: float = 0.2
    """What a card must add, to be kept in place of the hand's weakest."""
    digging: float = 0.4
    """For the card that drawing from a pile would uncover."""
    patience: float = 0.15
    """Against the deck, for each card that is waiting to be planted when turns are short."""
    deck: float = 0.1
    """For drawing from the deck, where nobody sees the card."""
    hurry: float = 0.3
    """For running the deck down when ahead, and sparing it when behind."""
    last_turn: float = 1.2
    """For taking the last turn."""
    last_turn_given: float = 0.3
    """Against leaving it to the next player."""
