"""Running Redis as a child that neither outlives the server nor shares its folder."""

import asyncio
import logging
import os
import signal
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from arboretum_server.store.errors import CannotStart
from arboretum_server.store.managed.binary import redis_program
from arboretum_server.store.managed.folder import acquire, private_socket

_logger = logging.getLogger(__name__)

_SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "maxmemory-policy": "noeviction",
    "save": "",
    # Plain commands load in any Redis or Valkey. A snapshot loads only in one at least as new.
    "aof-use-rdb-preamble": "no",
}

# Standard input is a pipe from the server. However the server ends, the pipe closes, and the
# background shell then tells its process group, which is Redis, to stop.
_TETHER = 'umask 077; echo $$ >redis.pid; exec 3<&0; (read _ <&3; kill 0) & exec "$@"'


@asynccontextmanager
async def managed_redis(folder: Path) -> AsyncIterator[str]:
    """Yields the URL of a Redis that is started again if it dies. The caller has the folder."""
    if os.name != "posix":
        raise CannotStart("Redis doesn't run on this system. Use WSL, or name one with --redis.")
    home = folder / "redis"
    home.mkdir(mode=0o700, exist_ok=True)
    with private_socket(folder, "redis") as socket:
        redis = _Redis(await redis_program(), home, socket)
        (home / "socket").write_text(str(socket))
        try:
            await redis.start()
            keeper = asyncio.create_task(redis.keep_running())
            try:
                yield f"unix://{socket}"
            finally:
                keeper.cancel()
        finally:
            await redis.stop()


def url_in(folder: Path) -> str:
    """Of the Redis that a running server has there."""
    try:
        return f"unix://{(folder / 'redis' / 'socket').read_text()}"
    except OSError:
        raise CannotStart(f"A server is just starting in {folder}. Try again.") from None


class _Redis:
    def __init__(self, program: Path, home: Path, socket: Path) -> None:
        self._program, self._home, self._socket = program, home, socket
        self._process: subprocess.Popen[bytes] | None = None

    async def start(self) -> None:
        settings = _SETTINGS | {"unixsocket": str(self._socket)}
        arguments = [word for name, value in settings.items() for word in (f"--{name}", value)]
        log = self._home / "redis.log"
        # Redis inherits this lock, so it is held for exactly as long as a Redis uses the folder.
        with (self._home / "redis.lock").open("a") as lock:
            await self._wait_for_the_last_one(lock.fileno())
            self._socket.unlink(missing_ok=True)
            with log.open("wb") as output:
                self._process = subprocess.Popen(
                    ["/bin/sh", "-c", _TETHER, "sh", self._program, *arguments],
                    cwd=self._home,
                    stdin=subprocess.PIPE,
                    stdout=output,
                    stderr=output,
                    pass_fds=[lock.fileno()],
                    start_new_session=True,
                )
        # Redis opens its socket before it reads its data, and a damaged file makes it exit then.
        while b"ready to accept connections" not in log.read_bytes().lower():
            if self._process.poll() is not None:
                last_words = "\n".join(log.read_text(errors="replace").splitlines()[-3:])
                raise CannotStart(f"Redis stopped as it started. {log} ends with:\n{last_words}")
            await asyncio.sleep(0.01)

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(0.2)
            if self._process and self._process.poll() is None:
                continue
            _logger.warning("Redis has stopped. Starting it again.")
            await self.stop()
            try:
                await self.start()
            except (CannotStart, OSError) as error:
                _logger.error("%s", error)
                await asyncio.sleep(5)

    async def stop(self) -> None:
        if process := self._process:
            process.terminate()
            if process.stdin:
                process.stdin.close()
            await asyncio.to_thread(process.wait)

    async def _wait_for_the_last_one(self, lock: int) -> None:
        if await acquire(lock, patience=1):
            return
        # The lock shows that the process group is alive, so its number hasn't been reused.
        with suppress(OSError, ValueError):
            group = int((self._home / "redis.pid").read_text())
            os.killpg(group, signal.SIGTERM)
            os.killpg(group, signal.SIGCONT)
        if not await acquire(lock, patience=30):
            raise CannotStart(f"A Redis is still using {self._home}, and won't stop. End it first.")
