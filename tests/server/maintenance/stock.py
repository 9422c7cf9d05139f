"""A store with every kind of key in it, and the four commands as plain functions."""

import asyncio
import io
import re
from datetime import timedelta
from functools import partial

from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY, Options
from arboretum_client import sdk
from arboretum_server.games import keys as game_keys
from arboretum_server.maintenance import backups
from arboretum_server.maintenance.check import Check
from arboretum_server.migrations import take_steps
from arboretum_server.notifications import keys as notice_keys
from arboretum_server.notifications.mail.mailbox import ROUND
from arboretum_server.policy import Policy
from arboretum_server.serving import SCHEMA
from arboretum_server.store import keys
from arboretum_server.store.store import open_store
from tests.server.accounts import stock as accounts
from tests.server.insights import stock as insights
from tests.server.leagues import stock as leagues
from tests.server.moderation import stock as moderation
from tests.server.puzzles import stock as puzzles
from tests.server.ratings import stock as ratings
from tests.support.processes import eventually
from tests.support.service import play_on, start_game

PROMPT = Policy(quiet=0, sweep_every=50)


def give_address(client, mail, address):
    client.notices.set_address(address)
    letter = eventually(lambda: mail.to(address))[0].get_body(["plain"]).get_content()
    client.notices.confirm(re.search(r"confirm (\S+)", letter)[1])


def play_every_kind_of_game(service):
    ana, ben, cam = map(service.player, ("ana", "Bén", "cam"))
    scored = start_game(ana, ben, bots=[BOT_LEVEL_EASY], options=Options(opening_discards=True))
    play_on([ana, ben], scored, actions=13)
    ben.resign(scored)
    play_on([ana, ben], scored)
    ana.resign(start_game(ana, cam, seed="forfeit", options=Options(one_cancels_eight=False)))
    ana.resign(ana.create().id)
    ana.replays.import_game(ana.replays.export(scored).text.replace("\n2. ", " {A comment}\n2. "))
    ana.resign(ana.replays.fork(scored, 2, reshuffle=True).id, seat=1)
    waiting = ben.create(players=4, invite=["ana"]).id
    cam.join(waiting)
    cam.resign(waiting)
    play_on([ana, ben], start_game(ana, ben), actions=9)


def invite_by_mail(host, mail, redis):
    """One guest is awaited, one has accepted and one wants no mail."""
    host.create(invite=[f"{name}@players.test" for name in ("eve", "fay", "gus")])
    eventually(lambda: mail.to("eve@players.test"))
    for name, text in (("fay", "yes"), ("gus", "stop")):
        mail.reply(eventually(partial(mail.to, f"{name}@players.test"))[0], text)

    def answered():
        # The clock may stand still, and the next reading of the mailbox would then never be due.
        redis.hdel(keys.pulse(), "read")
        redis.zadd(keys.jobs(keys.partition_of(ROUND.subject)), {str(ROUND): 0})
        return mail.to("fay@players.test")[1:] and redis.keys(notice_keys.stopped.glob)

    eventually(answered)


def use_everything(service, mail, redis):
    """A new kind of key needs a line here."""
    play_every_kind_of_game(service)
    ana, ben = (sdk.Client(service.address, service.tokens[name]) for name in ("ana", "Bén"))
    timed = start_game(ana, ben, clock=timedelta(days=3), strict=True)
    ana.chat.send(timed, "Good luck, Bén \N{DECIDUOUS TREE}")
    ana.chat.set_notes(timed, "Keep the oaks.")
    ana.chat.mark_seen(timed, message=1)
    ben.accounts.vacation(1)
    give_address(ana, mail, "ana@players.test")
    eventually(lambda: redis.hlen(notice_keys.told(timed)) == 2)
    invite_by_mail(ana, mail, redis)
    shared = start_game(ana, ben, invite=["Bén"])
    ben.resign(shared)
    ben.replays.create_link(shared)
    ben.comments.set(shared, 0, "A poor hand.")
    dee = service.player("dee")
    alone = play_on([dee], start_game(dee, bots=[BOT_LEVEL_EASY]), actions=2)
    # As a hint would, which would need the hard bot.
    redis.set(game_keys.hinted(alone.id), 1)
    dee.accounts.delete("dee")
    redis.hset(notice_keys.description(), "name", "Elm Street Club")
    for feature in (accounts, leagues, moderation, puzzles, ratings, insights):
        feature.use(service, redis)
    redis.zadd(keys.outages(), {"service:1000": 2000})


def of_fate(redis, *fates):
    """What the keys with those fates hold."""
    readers = {
        "string": redis.get,
        "hash": redis.hgetall,
        "set": redis.smembers,
        "zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        "stream": redis.xrange,
    }
    kinds = ((key, SCHEMA.kind_of(key)) for key in redis.scan_iter(count=1000))
    found = ((key, kind[0]) for key, kind in kinds if kind)
    return {
        key.decode(): (readers[kind.type](key), redis.pexpiretime(key))
        for key, kind in found
        if kind.fate in fates
    }


def _unexpected(finding):
    raise AssertionError(finding)


def _quietly(*_):
    pass


def _on_store(url, work, clock=None):
    async def run():
        async with open_store(url, clock, may_be_new=False) as store:
            await work(store)

    asyncio.run(run())


def back_up(url, found=_unexpected, progress=_quietly, clock=None):
    file = io.BytesIO()
    _on_store(url, lambda store: backups.back_up(store, SCHEMA, file, found, progress), clock)
    return file.getvalue()


def restore(url, data, progress=_quietly, clock=None):
    """Returns what is wrong in the primary data."""
    file, found = io.BytesIO(data), []
    backups.verify(file, SCHEMA, _quietly)
    asyncio.run(backups.restore(url, SCHEMA, take_steps, file, found.append, progress, clock))
    return [finding for finding in found if not finding.repairable]


def check(url, repair=False, clock=None):
    found = []
    _on_store(
        url, lambda store: Check(store, SCHEMA, found.append, repair=repair).run(_quietly), clock
    )
    return found


def reindex(url):
    return check(url, repair=True)
