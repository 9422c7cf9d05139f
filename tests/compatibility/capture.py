"""Adds a fixture: what today's server stores, and what it answers.

    python -m tests.compatibility.capture NAME

Run it when the stored format gains something. A fixture is never changed or removed.
"""

import json
import sys
import tempfile
from pathlib import Path

from google.protobuf.json_format import MessageToDict
from redis import Redis

from arboretum.v1.game_service_pb2 import SHELF_ENDED, SHELF_IMPORTED
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY, Options
from arboretum_client import sdk
from arboretum_server.store.managed.process import managed_redis
from tests.support.service import in_background, play_on, running_service, start_game

FIXTURES = Path(__file__).with_name("fixtures")


def answers(address, token):
    client = sdk.Client(address, token)
    listed = [*client.games(), *client.games(SHELF_ENDED), *client.games(SHELF_IMPORTED)]
    updates = [next(client.watch(game.id)) for game in listed]
    return [MessageToDict(message) for message in (client.account(), *listed, *updates)]


def commands_to_rebuild(redis):
    """Each argument is text in which a character stands for the byte of the same number."""
    for key in sorted(set(redis.scan_iter()) - set(redis.scan_iter("arboretum:rate:*"))):
        match redis.type(key):
            case b"string":
                yield [b"SET", key, redis.get(key)]
            case b"hash":
                yield [b"HSET", key, *(x for pair in redis.hgetall(key).items() for x in pair)]
            case b"set":
                yield [b"SADD", key, *sorted(redis.smembers(key))]
            case b"zset":
                for member, score in redis.zrange(key, 0, -1, withscores=True):
                    yield [b"ZADD", key, b"%d" % score, member]
            case b"stream":
                for entry_id, fields in redis.xrange(key):
                    yield [b"XADD", key, entry_id, *(x for pair in fields.items() for x in pair)]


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


def main(name):
    with (
        tempfile.TemporaryDirectory() as folder,
        in_background(managed_redis(Path(folder))) as url,
        running_service(url) as service,
    ):
        play_every_kind_of_game(service)
        lines = [{"token": service.tokens["ana"], "name": "ana"}]
        lines += [{"answer": answer} for answer in answers(service.address, service.tokens["ana"])]
        for command in commands_to_rebuild(Redis.from_url(url)):
            lines.append({"redis": [argument.decode("latin-1") for argument in command]})
    with (FIXTURES / f"{name}.jsonl").open("x") as file:
        file.writelines(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


if __name__ == "__main__":
    main(sys.argv[1])
