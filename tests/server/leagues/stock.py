"""Fills a store with every kind of key that leagues have."""

from arboretum.v1.leagues_pb2 import LEAGUE_STATUS_ENDED
from arboretum_client import sdk
from arboretum_server.leagues import keys
from arboretum_server.store import keys as store_keys
from tests.support.processes import eventually


def use(service, redis):
    """One league has ended, and Ana was mailed its result. Its next season hasn't started."""
    ana = sdk.Client(service.address, service.tokens["ana"])
    lea, lex = service.player("lea"), service.player("lex")
    league = ana.leagues.create("Stock").id
    for player in (lea, lex):
        player.leagues.join(league)
    ana.leagues.start(league)
    [pairing] = eventually(lambda: lea.leagues.get(league).own_pairings)
    for player in (lea, lex):
        player.join(pairing.game_id)
    lex.resign(pairing.game_id)
    eventually(lambda: ana.leagues.get(league).league.status == LEAGUE_STATUS_ENDED)
    ana.leagues.next_season(league)
    eventually(lambda: redis.keys(keys.notice.glob))
    settle(redis)


def settle(redis):
    """Waits until leagues have no job left, so none may be running."""

    def busy():
        reads = redis.pipeline(transaction=False)
        for partition in store_keys.PARTITIONS:
            reads.zrange(store_keys.jobs(partition), 0, -1)
        return any(job.startswith(b"league") for jobs in reads.execute() for job in jobs)

    eventually(lambda: not busy())
