"""Starting a server, and stopping it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

from arboretum_server.accounts.browser_logins import BrowserLogins
from arboretum_server.accounts.public_address import note_links
from arboretum_server.api.endpoints import Endpoints
from arboretum_server.api.grpc_server import GrpcServer
from arboretum_server.api.http.server import HttpServer, bind
from arboretum_server.api.metrics import Metrics
from arboretum_server.api.turn_links import TurnLinkAccess
from arboretum_server.serving.features import wired
from arboretum_server.settings import Settings
from arboretum_server.store import formats
from arboretum_server.store.store import Store, open_store
from arboretum_server.store.worker import Worker

_GRACE_SECONDS = 5


class Running(NamedTuple):
    port: int
    web_port: int | None
    idle_seconds: Callable[[], float]


@asynccontextmanager
async def serving(store: Store, settings: Settings) -> AsyncIterator[Running]:
    formats.require_ours(await formats.found_in(store.redis) or formats.OURS)
    policy = settings.policy
    most_bytes = policy.quota("message-bytes").most
    server = GrpcServer(most_bytes, settings.proxies, settings.shares_port)
    servers: list[GrpcServer | HttpServer] = [server]

    async def follow_health() -> None:
        while True:
            await asyncio.sleep(1)
            serves = await store.answers()
            for each in servers:
                await each.report_health(serves)

    async with AsyncExitStack() as stack:
        port = server.listen(settings.listen, settings.tls)
        listener = bind(settings.web, shared=settings.shares_port) if settings.web else None
        web_port = stack.enter_context(listener).getsockname()[1] if listener else None

        core = wired(store, settings, settings.links(port, web_port))
        stack.callback(core.bots.pools.close)
        lanes = {kind: lane for part in core.parts for kind, lane in part.lanes.items()}
        worker = Worker(store, core.jobs, core.outages, policy, lanes)
        api = Endpoints(
            core.authentication,
            TurnLinkAccess(core.notices.turn_links, core.accounts, core.activity),
            settings.audience,
        )
        endpoints = [api.of(row) for part in core.parts for row in part.rows]
        if settings.metrics:
            metrics = Metrics(core.events, core.notices.failures, core.games.watchers, worker)
            endpoints = list(map(metrics.around, endpoints))
            stack.enter_context(metrics.exposed(*settings.metrics))
        if settings.flaky is not None:
            from arboretum_server.api.flaky import Flaky

            endpoints = list(map(Flaky(settings.flaky).around, endpoints))

        await server.start(endpoints)
        if settings.web and listener:
            unsubscribe = core.notices.stopping.by_token
            http = HttpServer(
                endpoints,
                settings.web,
                most_bytes,
                settings.proxies,
                store.identity,
                unsubscribe,
                BrowserLogins(store, core.accounts),
            )
            servers.append(http)
            await http.start(listener)
        tasks = await stack.enter_async_context(asyncio.TaskGroup())
        work = (
            worker.run(),
            core.wakeups.listen(worker.nudge),
            follow_health(),
            core.notices.mailbox.begin_rounds(),
            core.bots.pools.compile_ahead(),
            core.closing.rewrite_at_start(),
        )
        background = [tasks.create_task(loop) for loop in work]
        try:
            _heed_cancellation()
            yield Running(
                port,
                web_port,
                lambda: 0 if worker.busy else api.idle_seconds,
            )
        finally:
            core.games.watchers.stop()  # or the server would wait out every open stream
            await asyncio.gather(*(each.stop(_GRACE_SECONDS) for each in servers))
            await worker.drain(_GRACE_SECONDS)
            # More than once, for the reason in `_heed_cancellation`.
            while running := [task for task in background if task.cancel()]:
                await asyncio.wait(running, timeout=0.1)
            await core.notices.mailbox.close()


async def run(settings: Settings, url: str, on_ready: Callable[[int, int | None], None]) -> None:
    """Serves until cancelled. `on_ready` is told the ports of gRPC and of HTTP.

    Redis has been checked by now, before the migration.
    """
    async with open_store(url, checks=False) as store, serving(store, settings) as running:
        await note_links(store, settings.links(running.port, running.web_port))
        _heed_cancellation()
        on_ready(running.port, running.web_port)
        await asyncio.Event().wait()


def _heed_cancellation() -> None:
    """On Python 3.11 a cancellation is lost if it meets redis-py's wait_for as that ends."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
