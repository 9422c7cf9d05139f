"""Adds a fixture: what today's server stores, its backup, and what it answers.

    python -m tests.system.compatibility.capture NAME

Run it when the stored format gains something. A fixture is never changed or removed.
"""

import asyncio
import json
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from google.protobuf.json_format import MessageToDict
from redis import Redis

from arboretum.v1.account_service_pb2 import PERMISSION_READ
from arboretum.v1.game_service_pb2 import SHELF_ENDED, SHELF_IMPORTED
from arboretum.v1.leagues_pb2 import LeagueSettings
from arboretum.v1.notice_service_pb2 import NOTICE_CHANNEL_WEBHOOK
from arboretum.v1.scores_pb2 import DECLINE_REASON_BUSY
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_client import sdk
from arboretum_server.moderation.feature import Moderation
from arboretum_server.serving import wired
from arboretum_server.store.redis.managed.process import managed_redis
from arboretum_server.store.store import open_store
from tests.server.maintenance.stock import PROMPT, back_up, use_everything
from tests.support.hooks import hook_server
from tests.support.mail import mail_servers
from tests.support.presence import offline_bot
from tests.support.service import in_background, play_on, running_service, start_game
from tests.support.world import settle

FIXTURES = Path(__file__).with_name("fixtures")


def answers(address, token):
    client = sdk.Client(address, token)
    listed = [*client.games(), *client.games(SHELF_ENDED), *client.games(SHELF_IMPORTED)]
    updates = [next(client.watch(game.id)) for game in listed]
    own_games = (game for game in listed if any(seat.mine for seat in game.seats))
    chat = [message for game in own_games for message in client.chat.messages(game.id)]
    own = client.account(), client.notices.get(), *client.accounts.tokens()
    notes = {game.id: client.chat.notes(game.id) for game in client.games()}
    return [*map(MessageToDict, (*own, *listed, *updates, *chat)), notes]


def reviews(address, token):
    """A backup leaves these out."""
    client = sdk.Client(address, token)
    ended = client.games(SHELF_ENDED)
    return [MessageToDict(each) for game in ended for each in client.reviews.of_game(game.id)]


def club(address, token):
    """Leagues, the profile and privacy, which the oldest fixtures lack."""
    client = sdk.Client(address, token)
    found = [client.players.profile(), client.players.settings(), client.privacy.get()]
    for league in client.leagues.list():
        found += [client.leagues.get(league.id), *client.leagues.pairings(league.id)]
        found += client.leagues.history(league.id)
    return [*map(MessageToDict, found), *map(MessageToDict, client.players.listed())]


def everything(address, token):
    """With comments, insights and bots, which came with format 3."""
    client = sdk.Client(address, token)
    found = [client.insights.get(), client.players.profile("robo")]
    found[-1].ClearField("online")  # A backup leaves it out.
    found += [
        each for game in client.games(SHELF_ENDED) for each in client.comments.of_game(game.id)
    ]
    return [*answers(address, token), *club(address, token), *map(MessageToDict, found)]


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
            case b"list":
                yield [b"RPUSH", key, *redis.lrange(key, 0, -1)]
            case b"zset":
                for member, score in redis.zrange(key, 0, -1, withscores=True):
                    yield [b"ZADD", key, b"%d" % score, member]
            case b"stream":
                for entry_id, fields in redis.xrange(key):
                    yield [b"XADD", key, entry_id, *(x for pair in fields.items() for x in pair)]


def use_the_rest(service, hooks):
    """What a backup's own tests can do without."""
    ana = sdk.Client(service.address, service.tokens["ana"])
    ana.accounts.update(time_zone="Europe/Lisbon")
    ana.notices.switch([], on=False, channel=NOTICE_CHANNEL_WEBHOOK)
    ana.notices.set_webhook(hooks.url)
    scored = next(g for g in ana.games(SHELF_ENDED) if len(g.seats) == 3)
    ana.accounts.create_token(
        sdk.new_token(), PERMISSION_READ, game_id=scored.id, lifetime=timedelta(1)
    )
    assert list(ana.reviews.follow(scored.id))[-1].finished
    for game in ana.games():
        if game.HasField("deadline"):
            sdk.Client(service.address, service.tokens["Bén"]).give_time(game.id)


def share_and_part(service, url, clock):
    """Returns the ids and secrets that a test of who sees what needs."""
    ida, ivo, mal = map(service.player, ("ida", "ivo", "Mal-at-first"))
    private = start_game(ida, ivo, invite=["ivo"])
    play_on([ida, ivo], private, actions=12)
    ivo.resign(private)
    imported = ida.replays.import_game(ida.replays.export(private).text).id
    fork = ida.replays.fork(imported, 1).id
    ida.resign(fork, seat=1)
    public = start_game(ida, ivo)
    play_on([ida, ivo], public, actions=8)
    ivo.resign(public)
    league = ida.leagues.create("Private", LeagueSettings(private=True))
    ivo.leagues.join(league.id, secret=league.secret)
    ida.accounts.create_token(limited := sdk.new_token(), PERMISSION_READ)

    async def rename():
        async with open_store(url, clock) as store:
            await Moderation(wired(store)).acts.rename("Mal-at-first", "Mal-renamed", "Rude.")

    asyncio.run(rename())
    mal.accounts.delete("Mal-renamed")
    return {
        "tokens": {name: service.tokens[name] for name in ("ida", "ivo")} | {"limited": limited},
        "import": imported,
        "forks_of_import": [fork, ida.replays.fork(fork, 1).id],
        "public": [public, ida.replays.fork(public, 1).id],
        "league": {"id": league.id, "secret": league.secret, "replays": league.replay_secret},
    }


def use_format_3(service, now):
    """Returns the token of a player who has used what that format added."""
    una, uwe = service.player("una"), service.player("uwe")
    robo = offline_bot(service, "robo", "Plants oaks.")
    game_id = start_game(una, uwe, clock=timedelta(days=3), skip_weekends=True)
    play_on([una, uwe], game_id, actions=4)
    una.take_back(game_id)
    uwe.take_back(game_id)
    play_on([una, uwe], game_id)
    una.comments.set(game_id, 1, "Taken back.")
    declined = una.join(una.create(invite=["robo"]).id).id
    robo.resign(declined, only_before_deal=True, reason=DECLINE_REASON_BUSY)
    una.accounts.update(language="cs")
    today = datetime.fromtimestamp(now / 1000, UTC).date()
    una.accounts.vacation(3, today + timedelta(days=20))
    ladder = LeagueSettings(bots=[BOT_LEVEL_EASY], bots_only=True, repeat=timedelta(days=1))
    league = una.leagues.create("Ladder", ladder, about="For bots.")
    robo.leagues.join(league.id)
    una.leagues.start(league.id)
    return service.tokens["una"]


def main(name):
    now = time.time_ns() // 1_000_000
    with (
        tempfile.TemporaryDirectory() as folder,
        in_background(managed_redis(Path(folder))) as url,
        mail_servers() as mail,
        hook_server() as hooks,
    ):
        redis, settings = Redis.from_url(url), {"mail": mail.settings, "private_webhooks": True}
        with running_service(url, clock=lambda: now, policy=PROMPT, **settings) as service:
            use_everything(service, mail, redis)
            use_the_rest(service, hooks)
            shared = share_and_part(service, url, lambda: now)
            una = use_format_3(service, now)
            settle(redis, now)
        token = service.tokens["ana"]
        lines = [{"token": token, "name": "ana", "time": now}, {"shared": shared}]
        with running_service(url, clock=lambda: now) as service:
            lines += [{"answer": answer} for answer in answers(service.address, token)]
            lines += [{"review": review} for review in reviews(service.address, token)]
            lines += [{"club": answer} for answer in club(service.address, token)]
            lines += [{"everything": {"token": una, "answers": everything(service.address, una)}}]
        for command in commands_to_rebuild(redis):
            lines.append({"redis": [argument.decode("latin-1") for argument in command]})
        backup = back_up(url, clock=lambda: now)
    with (FIXTURES / f"{name}.jsonl").open("x") as file:
        file.writelines(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    (FIXTURES / f"{name}.backup").write_bytes(backup)


if __name__ == "__main__":
    main(sys.argv[1])
