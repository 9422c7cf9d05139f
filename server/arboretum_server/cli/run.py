"""`run`, and the private server that the client starts."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from arboretum_server import serving
from arboretum_server.cli import options
from arboretum_server.store.errors import CannotStart
from arboretum_server.store.managed.folder import FolderBusy

_logger = logging.getLogger(__name__)

_FOLDER_BUSY = 75
"""The exit code that tells the client to try again, since the last local server is stopping."""


def run(
    listen: options.Listen = "127.0.0.1:50051",
    data_dir: options.DataDir = None,
    redis: options.RedisUrl = None,
) -> None:
    """Serve until stopped."""
    host, _ = options.host_and_port(listen)
    store = options.redis_or_folder(redis, data_dir)

    def announce(port: int) -> None:
        where = f"in {store}" if isinstance(store, Path) else "in the Redis given"
        public = socket.gethostname() if host in options.ANY_HOST else host
        print(f"Arboretum is listening on {host}:{port}, and keeps its games {where}.")
        print(
            f"Players begin with:\n  arboretum register NAME --server {public}:{port}", flush=True
        )

    _serve(serving.run(listen, store, announce))


def local(
    folder: Path,
    idle: Annotated[float, typer.Option(envvar="ARBORETUM_LOCAL_IDLE", min=0.5)] = 30,
) -> None:
    """The private server that the client starts. Closing standard output says that it is ready."""

    def detach() -> None:
        with (folder / "server.log").open("w") as log:
            os.dup2(log.fileno(), sys.stderr.fileno())
            os.dup2(log.fileno(), sys.stdout.fileno())

    _serve(serving.run_privately(folder, idle, detach), quiet_when_busy=True)


def _serve(server: Coroutine[Any, Any, None], quiet_when_busy: bool = False) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("redis").setLevel(logging.WARNING)

    async def until_signalled() -> None:
        task = asyncio.ensure_future(server)

        def stop() -> None:
            _logger.info("Stopping.")
            task.cancel()

        with suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    try:
        if sys.platform == "win32":
            asyncio.run(until_signalled())
        else:
            import uvloop

            uvloop.run(until_signalled())
    except CannotStart as error:
        if quiet_when_busy and isinstance(error, FolderBusy):
            sys.exit(_FOLDER_BUSY)
        sys.exit(f"error: {error}")
