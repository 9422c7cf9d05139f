"""Bots' accounts, and the streams that put them online."""

from contextlib import contextmanager

import grpc

from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.account_service_pb2 import PERMISSION_PLAY
from arboretum.v1.game_service_pb2_grpc import GameServiceStub
from arboretum_client import sdk
from tests.support.processes import eventually


def new_bot(service, name, about=""):
    bot = service.player(name)
    bot.accounts.update(is_bot=True, about=about)
    return bot


def limited_token(client, permission=PERMISSION_PLAY, **limits):
    client.accounts.create_token(token := sdk.new_token(), permission, **limits)
    return token


@contextmanager
def program(service, token, says=pb.BOT_PRESENCE_TAKES_CHALLENGES):
    """Holds a stream open, from its first heartbeat. It answers no invitation."""
    with grpc.insecure_channel(service.address) as channel:
        login = [("authorization", f"Bearer {token}")]
        stream = GameServiceStub(channel).WatchGames(pb.WatchGamesRequest(bot=says), metadata=login)
        next(message for message in stream if message.HasField("heartbeat"))
        yield stream


def status(viewer, name):
    """True while it is online, False while it is offline, and None if that isn't known."""
    seen = viewer.players.profile(name)
    return seen.online if seen.HasField("online") else None


def offline_bot(service, name, about=""):
    """One that takes challenges, and has just gone offline."""
    bot = new_bot(service, name, about)
    with program(service, service.tokens[name]):
        pass
    eventually(lambda: status(bot, name) is False)
    return bot
