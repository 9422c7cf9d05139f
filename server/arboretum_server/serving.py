"""The one place that wires the parts together, starts them and stops them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from arboretum.v1 import account_service_pb2_grpc, game_service_pb2_grpc, replay_service_pb2_grpc
from arboretum_server.api.account_service import AccountService
from arboretum_server.api.calls import Calls
from arboretum_server.api.game_service import GameService
from arboretum_server.api.replay_service import ReplayService
from arboretum_server.store.errors import CannotStart
from arboretum_server.store.managed.folder import claimed, private_socket
from arboretum_server.store.managed.process import managed_redis
from arboretum_server.store.store import Store, open_store
from arboretum_server.usecases import limits
from arboretum_server.usecases.bot_turns import play_bots
from arboretum_server.usecases.changes import BOT_TURN
from arboretum_server.usecases.watching import HEARTBEAT_SECONDS, Watchers
from arboretum_server.usecases.worker import Worker

_SERVICES = (
    "arboretum.v1.AccountService",
    "arboretum.v1.GameService",
    "arboretum.v1.ReplayService",
)
_GRACE_SECONDS = 5
_OPTIONS = {
    # Without this, a second server binds a taken port and silently gets half the calls.
    "grpc.so_reuseport": 0,
    "grpc.max_receive_message_length": limits.MESSAGE_BYTES,
    "grpc.http2.min_ping_interval_without_data_ms": 5_000,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.keepalive_time_ms": 60_000,
}


class Running(NamedTuple):
    port: int
    idle_seconds: Callable[[], float]


@asynccontextmanager
async def serving(
    store: Store, listen: str, heartbeat: float = HEARTBEAT_SECONDS
) -> AsyncIterator[Running]:
    calls, watchers = Calls(store), Watchers(store, heartbeat)
    worker = Worker(store, {BOT_TURN: play_bots})
    healthy = health.aio.HealthServicer()

    server = grpc.aio.server(options=list(_OPTIONS.items()))
    account_service_pb2_grpc.add_AccountServiceServicer_to_server(
        AccountService(store, calls), server
    )
    game_service_pb2_grpc.add_GameServiceServicer_to_server(
        GameService(store, calls, watchers), server
    )
    replay_service_pb2_grpc.add_ReplayServiceServicer_to_server(ReplayService(store, calls), server)
    health_pb2_grpc.add_HealthServicer_to_server(healthy, server)
    reflection.enable_server_reflection(
        (*_SERVICES, health.SERVICE_NAME, reflection.SERVICE_NAME), server
    )
    try:
        port = server.add_insecure_port(listen)
    except RuntimeError:
        raise CannotStart(
            f"Can't listen on {listen}: it is in use, or isn't an address of this machine. "
            "Name another with --listen."
        ) from None

    async def report_health(serves: bool) -> None:
        states = health_pb2.HealthCheckResponse
        for service in ("", *_SERVICES):
            await healthy.set(service, states.SERVING if serves else states.NOT_SERVING)

    async def follow_health() -> None:
        while True:
            await asyncio.sleep(1)
            await report_health(await store.answers())

    await report_health(True)
    await server.start()
    async with asyncio.TaskGroup() as tasks:
        work = (worker.run(), store.wakeups.listen(worker.nudge), follow_health())
        background = [tasks.create_task(loop) for loop in work]
        try:
            yield Running(port, lambda: 0 if worker.busy else calls.idle_seconds)
        finally:
            await healthy.enter_graceful_shutdown()
            watchers.stop()  # or stop() would wait out every open stream
            await server.stop(_GRACE_SECONDS)
            # On Python 3.11 a cancellation is lost if it meets redis-py's wait_for as that ends.
            while running := [task for task in background if task.cancel()]:
                await asyncio.wait(running, timeout=0.1)


async def run(listen: str, redis: str | Path, on_ready: Callable[[int], None]) -> None:
    """Serves until cancelled. `redis` is a URL, or the folder in which to run one."""
    async with _store(redis) as store, serving(store, listen) as running:
        on_ready(running.port)
        await asyncio.Event().wait()


async def run_privately(folder: Path, idle_seconds: float, on_ready: Callable[[], None]) -> None:
    """Serves one user's commands on a private socket, named in `address`, until they go quiet."""
    async with _store(folder) as store:
        with private_socket(folder, "server") as socket:
            async with serving(store, f"unix:{socket}") as running:
                try:
                    (folder / "address").write_text(str(socket))
                    on_ready()
                    while (left := idle_seconds - running.idle_seconds()) > 0:
                        await asyncio.sleep(left)
                finally:
                    (folder / "address").unlink(missing_ok=True)


@asynccontextmanager
async def _store(redis: str | Path) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        if isinstance(redis, Path):
            await stack.enter_async_context(claimed(redis))
            redis = await stack.enter_async_context(managed_redis(redis))
        yield await stack.enter_async_context(open_store(redis))
