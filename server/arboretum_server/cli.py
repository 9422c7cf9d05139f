"""The `arboretum-server` command."""

import asyncio
import logging
import os
import re
import signal
import socket
import sys
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

# gRPC reads these as it is imported. Its own log would only repeat our errors, less clearly.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

import grpc
import platformdirs
import typer
from grpc_health.v1 import health_pb2, health_pb2_grpc

from arboretum_server import serving
from arboretum_server.store.errors import CannotStart
from arboretum_server.store.managed.folder import FolderBusy

_logger = logging.getLogger(__name__)

_FOLDER_BUSY = 75
"""The exit code that tells the client to try again, since the last local server is stopping."""
_ANY_HOST = ("0.0.0.0", "[::]")

app = typer.Typer(
    help="The Arboretum server.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Listen = Annotated[
    str, typer.Option(metavar="HOST:PORT", envvar="ARBORETUM_LISTEN", help="Where to listen.")
]


@app.command()
def run(
    listen: Listen = "127.0.0.1:50051",
    data_dir: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            envvar="ARBORETUM_DATA_DIR",
            help="Where the server's own Redis keeps the games. By default, in your data folder.",
        ),
    ] = None,
    redis: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="ARBORETUM_REDIS", help="Use this Redis instead."),
    ] = None,
) -> None:
    """Serve until stopped."""
    host, _ = _host_and_port(listen)
    if redis and data_dir:
        raise typer.BadParameter("give either --data-dir or --redis, not both.")
    home = os.environ.get("ARBORETUM_HOME")
    usual = Path(home) if home else platformdirs.user_data_path("arboretum")
    store = redis or (data_dir or usual / "server").expanduser().absolute()

    def announce(port: int) -> None:
        where = f"in {store}" if isinstance(store, Path) else "in the Redis given"
        public = socket.gethostname() if host in _ANY_HOST else host
        print(f"Arboretum is listening on {host}:{port}, and keeps its games {where}.")
        print(
            f"Players begin with:\n  arboretum register NAME --server {public}:{port}", flush=True
        )

    _serve(serving.run(listen, store, announce))


@app.command()
def health(listen: Listen = "127.0.0.1:50051") -> None:
    """Exit with 0 if the server at this address is serving, and with 1 if not."""
    host, port = _host_and_port(listen)
    target = f"{'localhost' if host in _ANY_HOST else host}:{port}"
    with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as channel:
        try:
            check = health_pb2_grpc.HealthStub(channel).Check  # type: ignore[attr-defined]
            state = check(health_pb2.HealthCheckRequest(), timeout=3).status
        except grpc.RpcError:
            sys.exit(f"No server answers at {target}.")
    if state != health_pb2.HealthCheckResponse.SERVING:
        sys.exit(f"The server at {target} is stopping, or can't use its Redis.")
    print("serving")


@app.command(hidden=True)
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


def _host_and_port(listen: str) -> tuple[str, int]:
    match = re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})", listen)
    if not match or int(match[2]) > 65535:
        raise typer.BadParameter(
            f"--listen takes HOST:PORT, such as 0.0.0.0:50051, not {listen!r}."
        )
    return match[1], int(match[2])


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


def main() -> None:
    app(prog_name="arboretum-server")
