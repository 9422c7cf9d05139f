"""A client that records everything, and picks a server and a transport afresh for each try."""

import asyncio
import time

import grpc
from google.rpc import error_details_pb2, status_pb2

from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.account_service_pb2 import RegisterRequest
from arboretum.v1.account_service_pb2_grpc import AccountServiceStub
from arboretum.v1.game_service_pb2_grpc import GameServiceStub
from arboretum.v1.player_service_pb2 import GetProfileRequest
from arboretum.v1.player_service_pb2_grpc import PlayerServiceStub
from arboretum_client.sdk import new_token
from tests.system.faults.history import Exchange, Stream

START = (0, "")
PASSING = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "STORE_UNAVAILABLE", "SERVER_STOPPING"}
_SILENCE_SECONDS = 5


class Refused(Exception):
    pass


class Client:
    def __init__(self, name, channels, history, chance):
        self.name, self._history, self._chance = name, history, chance
        self._channels, self._stubs = channels, [GameServiceStub(each) for each in channels]

    async def register(self):
        request = RegisterRequest(name=self.name, token=new_token())
        reply = await AccountServiceStub(self._channels[0]).Register(request, wait_for_ready=True)
        self.account = reply.account.id
        self._login = [("authorization", f"Bearer {request.token}")]

    async def call(self, method, request):
        """Sends the request, unchanged, until it is answered or refused."""
        while True:
            exchange = Exchange(method, self.account, request, time.time())
            self._history.exchanges.append(exchange)
            try:
                reply = await self._send(method, request, timeout=_SILENCE_SECONDS)
            except grpc.aio.AioRpcError as error:
                exchange.error, exchange.ended = _reason(error), time.time()
            else:
                exchange.reply, exchange.ended = reply.SerializeToString(), time.time()
                return reply
            if exchange.error not in PASSING:
                raise Refused(exchange.error)
            await asyncio.sleep(self._chance.uniform(0.02, 0.6))

    async def profile(self):
        """For when the faults are over."""
        call = PlayerServiceStub(self._channels[0]).GetProfile
        reply = await call(GetProfileRequest(), metadata=self._login, wait_for_ready=True)
        return reply.profile

    async def watch(self, game_id, on_message):
        """Follows a game to its end, resuming from the cursor after each break."""
        cursor = START
        while True:
            stream = self._open(game_id, cursor)

            def receive(message, stream=stream):
                nonlocal cursor
                stream.messages.append(message.SerializeToString())
                if message.HasField("update"):
                    cursor = message.update.game.revision, message.update.game.tag
                on_message(message)

            request = pb.WatchGameRequest(
                game_id=game_id, after_revision=cursor[0], after_tag=cursor[1]
            )
            stream.ending = await self._follow("WatchGame", request, receive)
            if stream.ending == "OK":
                return
            if stream.ending == "HISTORY_CHANGED":
                cursor = START
            elif stream.ending not in PASSING:
                raise Refused(stream.ending)

    async def watch_all(self):
        """Follows all the account's games on one stream, until cancelled."""
        cursors, streams = {}, {}

        def receive(message):
            if game_id := message.history_changed.game_id:
                stream = streams.pop(game_id, None) or self._open(game_id, cursors[game_id])
                stream.ending = "HISTORY_CHANGED"
                cursors.pop(game_id, None)
            elif (game := message.update.game).id:
                if game.id not in streams:
                    streams[game.id] = self._open(game.id, cursors.get(game.id, START))
                streams[game.id].messages.append(message.SerializeToString())
                cursors[game.id] = game.revision, game.tag
                if game.HasField("result"):
                    del cursors[game.id]

        while True:
            request = pb.WatchGamesRequest(from_start=True)
            for game_id, (revision, tag) in cursors.items():
                request.cursors.add(game_id=game_id, revision=revision, tag=tag)
            streams.clear()
            if (ending := await self._follow("WatchGames", request, receive)) not in PASSING:
                raise Refused(ending)

    def _open(self, game_id, cursor):
        self._history.streams.append(stream := Stream(self.account, game_id, cursor))
        return stream

    async def _follow(self, method, request, receive):
        call, loop = self._send(method, request), asyncio.get_running_loop()
        try:
            async with asyncio.timeout(_SILENCE_SECONDS) as silence:
                async for message in call:
                    silence.reschedule(loop.time() + _SILENCE_SECONDS)
                    receive(message)
            return "OK"
        except TimeoutError:
            return "DEADLINE_EXCEEDED"
        except grpc.aio.AioRpcError as error:
            await asyncio.sleep(self._chance.uniform(0.05, 1))
            return _reason(error)
        finally:
            call.cancel()

    def _send(self, method, request, **options):
        stub = self._chance.choice(self._stubs)
        return getattr(stub, method)(request, metadata=self._login, **options)


def _reason(error):
    for key, value in error.trailing_metadata() or ():
        if key == "grpc-status-details-bin":
            detail = status_pb2.Status.FromString(value).details[0].value
            return error_details_pb2.ErrorInfo.FromString(detail).reason.removeprefix(
                "ERROR_REASON_"
            )
    return error.code().name
