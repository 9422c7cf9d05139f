"""Wires the bots' turns, hints and reviews."""

from arboretum_server.base import Base
from arboretum_server.bots.answers import Answers
from arboretum_server.bots.hints import Hints
from arboretum_server.bots.pool import BotPools
from arboretum_server.bots.reviews.job import REVIEW, Reviewed, Reviewer
from arboretum_server.bots.reviews.queries import ReviewQueries
from arboretum_server.bots.reviews.repository import Reviews
from arboretum_server.bots.reviews.trying import FoundBest, Trials
from arboretum_server.bots.shares import shared_lane
from arboretum_server.bots.turns import BACKGROUND_TURN, BOT_TURN, SLOW_BOT_TURN, BotTurns
from arboretum_server.games import Games
from arboretum_server.store.worker import Lane


class Bots:
    def __init__(
        self, base: Base, games: Games, processes: int, reviewed: Reviewed, found_best: FoundBest
    ) -> None:
        """No process starts until it is needed. Whoever lets one start must close `pools`."""
        store, events, views, rates = base.store, base.events, base.views, base.rates
        self.pools = pools = BotPools(processes)
        reviews, answers = Reviews(store.redis), Answers(rates, pools.hard)
        self.reviews = ReviewQueries(events, reviews, views, base.jobs, rates)
        self.hints = Hints(store, events, views, games.hint_marks, answers)
        self.trials = Trials(store, self.reviews, answers, found_best)

        turns = BotTurns(store, events, games.commands, pools)
        reviewer = Reviewer(store, events, reviews, pools.hard, reviewed)
        sharing = pools.hard.size, base.jobs, store.clock
        self.lanes = {
            BOT_TURN: Lane(turns.play_bots, 8),
            SLOW_BOT_TURN: shared_lane(turns.play_bots, turns.account_of, *sharing),
            BACKGROUND_TURN: shared_lane(
                turns.play_bots, turns.account_of, pools.background.size, base.jobs, store.clock
            ),
            REVIEW: shared_lane(reviewer.review_further, reviewer.account_of, *sharing),
        }
