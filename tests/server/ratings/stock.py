"""Fills a store with every kind of key that ratings have."""

from arboretum_server.insights.recording import RECORD
from arboretum_server.ratings.counting import COUNT, REBUILD
from arboretum_server.store import keys as store_keys
from tests.support.processes import eventually
from tests.support.service import start_game


def use(service, redis):
    rae, ray = service.player("rae"), service.player("ray")
    rae.players.update_settings(listed=True)
    ray.resign(start_game(rae, ray, rated=True))
    settle(redis)


def settle(redis):
    """Waits until every game that has ended is counted, also in its players' insights."""

    def busy():
        reads = redis.pipeline(transaction=False)
        for partition in store_keys.PARTITIONS:
            reads.zrange(store_keys.jobs(partition), 0, -1)
        kinds = {job.decode().partition(":")[0] for jobs in reads.execute() for job in jobs}
        return kinds & {COUNT, REBUILD.kind, RECORD}

    eventually(lambda: not busy())
