"""Which games a bot's owner lets it accept."""

from dataclasses import dataclass
from datetime import timedelta

from arboretum.v1 import scores_pb2 as pb
from arboretum.v1.setup_pb2 import Setup

_TIMEOUTS_A_TURN = 6
"""A turn is four answers, and there should be time to ask twice more."""


@dataclass(frozen=True)
class Rules:
    games: int
    timeout: float
    """Seconds for each answer."""
    players: frozenset[int] = frozenset()
    """Empty for any number."""
    min_clock: timedelta | None = None
    max_clock: timedelta | None = None
    inviters: frozenset[str] = frozenset()
    """Accounts' ids. Empty for anyone."""

    @property
    def fastest_clock(self) -> timedelta:
        return self.min_clock or timedelta(seconds=_TIMEOUTS_A_TURN * self.timeout)

    def objection(self, setup: Setup) -> pb.DeclineReason.ValueType | None:
        """The owner chose to join a league, so only a limit that they set declines its pairing."""
        paired = setup.HasField("pairing")
        clock = setup.clock.per_turn.ToTimedelta() or timedelta.max
        if self.inviters and not paired and setup.creator.account_id not in self.inviters:
            return pb.DECLINE_REASON_INVITER
        if self.players and setup.players not in self.players:
            return pb.DECLINE_REASON_PLAYERS
        if clock < self.fastest_clock and (self.min_clock or not paired):
            return pb.DECLINE_REASON_CLOCK_TOO_FAST
        if self.max_clock and clock > self.max_clock:
            return pb.DECLINE_REASON_CLOCK_TOO_SLOW
        return None
