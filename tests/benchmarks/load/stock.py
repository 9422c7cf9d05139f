"""A server whose store holds many games, half of them running and half finished."""

from functools import partial
from statistics import mean

from arboretum.v1 import game_service_pb2 as pb
from tests.benchmarks.load.copies import Original
from tests.benchmarks.load.ours import in_parallel

PAIRS = 10
INBOX = 20
"""The running games of each reader. The finished games are theirs too, and the rest are not."""


class Stock:
    def __init__(self, us, games):
        self.us, self.games, self.bytes = us, games, {}
        readers, others = self._register("reader"), self._register("other")
        self._readers = [player for pair in readers for player in pair]
        each = games // 2 // PAIRS
        self._fill(readers, INBOX, finished=False)
        self._cold, self.bytes["running game"] = self._fill(others, each - INBOX, finished=False)
        _, self.bytes["finished game"] = self._fill(readers, each, finished=True)

        stored = sum(1 for _ in us.redis.scan_iter("*:game:*:log", count=10_000))
        assert stored == games, f"{stored} games were stored, not {games}"
        for player in self._readers:
            request = pb.ListGamesRequest(shelf=pb.SHELF_ENDED)
            assert us.games.ListGames(request, metadata=player.login).total_size == each

    def read_inbox(self, number):
        login = self._readers[number % len(self._readers)].login
        assert len(self.us.games.ListGames(pb.ListGamesRequest(), metadata=login).games) == INBOX

    def move_in_cold_game(self, number):
        """In a copy, which the server has never read."""
        original, ids = self._cold[number % PAIRS]
        assert original.move_in(ids.pop()).game.revision == original.view.revision + 1

    def _register(self, prefix):
        redis = self.us.redis
        before = set(redis.scan_iter())
        pairs = self.us.new_pairs(prefix, PAIRS)
        added = set(redis.scan_iter()) - before
        self.bytes["account"] = sum(redis.memory_usage(k, samples=0) for k in added) / (2 * PAIRS)
        return pairs

    def _fill(self, pairs, each, *, finished):
        """Returns each original with its copies' ids, and the bytes of Redis that a game takes."""
        originals = in_parallel(partial(Original, self.us, finished=finished), pairs)
        self.us.settle()
        before = self._used_bytes()
        copied = [(original, original.copy(each - 1)) for original in originals]
        a_copy = (self._used_bytes() - before) / (len(pairs) * (each - 1))
        return copied, a_copy + mean(original.slack(ids[0]) for original, ids in copied)

    def _used_bytes(self):
        memory = self.us.redis.info("memory")
        return memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"]
