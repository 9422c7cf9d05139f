"""Reviews with known costs, which need no hard bot."""

from arboretum.v1.insight_service_pb2 import INSIGHT_LIST_UNREVIEWED
from arboretum_client import sdk
from arboretum_server.bots.reviews.job import REVIEW
from arboretum_server.bots.reviews.keys import review_of
from arboretum_server.insights.recording import RECORD
from arboretum_server.store import keys, wakeups
from arboretum_server.store.stored_pb2 import Action, Review
from tests.support.processes import eventually

_PLANT, _OTHER_PLANT = (Action(plant=Action.Plant(card=1, x=x)) for x in (0, 1))
_PLAYED = [_PLANT, Action(discard=2)]
_MOVES = {
    "draw": ([Action(draw=0)], [Action(draw=1)]),
    "plant": (_PLAYED, [_OTHER_PLANT, Action(discard=2)]),
    "discard": (_PLAYED, [_PLANT, Action(discard=3)]),
    "both": (_PLAYED, [_OTHER_PLANT, Action(discard=3)]),
}


def settle(redis):
    def queued():
        reads = redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            reads.zrange(keys.jobs(partition), 0, -1)
        kinds = {job.decode().partition(":")[0] for jobs in reads.execute() for job in jobs}
        return kinds & {RECORD, REVIEW}

    eventually(lambda: not queued())


def stored_review(tag, **costs):
    """A cost is one decision's, named by what the better move changes. The worst is a mistake."""
    made = Review(tag=tag, finished=True, turns_in_all=len(costs))
    for at, (kind, cost) in enumerate(costs.items(), 1):
        played, better = _MOVES[kind]
        each = Review.Judgement(revision=10 * at, played=played, better=better, cost=cost)
        made.turns.add(number=at, judgements=[each])
        if cost == max(costs.values()):
            made.mistakes.append(each)
    return made.SerializeToString()


def review(redis, client, game_id, seat=1, **costs):
    redis.set(review_of(game_id, seat), stored_review(client.get(game_id).tag, **costs))
    redis.zadd(keys.jobs(keys.partition_of(game_id)), {f"{REVIEW}:{game_id}:{seat}:nobody": 0})
    redis.publish(keys.WAKE_CHANNEL, wakeups.of_job(game_id))
    settle(redis)


def use(service, redis):
    ana = sdk.Client(service.address, service.tokens["ana"])
    settle(redis)
    game = next(ana.insights.games(INSIGHT_LIST_UNREVIEWED))
    review(redis, ana, game.game_id, game.seat, draw=0.1)
    redis.delete(review_of(game.game_id, game.seat))
