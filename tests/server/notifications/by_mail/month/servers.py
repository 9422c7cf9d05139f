"""Two server processes, whose clock is a number in a file that the test writes."""

import asyncio
import mmap
import os
import signal
import subprocess
import sys
from pathlib import Path

from arboretum_server.bots import pool
from arboretum_server.notifications.mail.settings import read_settings
from arboretum_server.policy import Policy
from arboretum_server.serving import serving
from arboretum_server.settings import Settings
from arboretum_server.store.store import open_store


def shared_clock(path):
    with Path(path).open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 8)).cast("q")


class Servers:
    def __init__(self, redis_url, mail, folder):
        path = folder / "clock"
        path.write_bytes(bytes(8))
        self.clock, self.log = shared_clock(path), folder / "log"
        self._command = [sys.executable, "-m", __name__, redis_url, path]
        self._environment = os.environ | mail.environment
        self._processes, self.addresses = {}, {}

    def start(self, *numbers):
        with self.log.open("a") as log:
            for number in numbers:
                self._processes[number] = subprocess.Popen(
                    self._command, cwd=Path(__file__).parents[5], env=self._environment,
                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True,
                )  # fmt: skip
        for number in numbers:
            self.addresses[number] = self._processes[number].stdout.readline().strip()
            assert self.addresses[number], self.log.read_text()

    def stop(self, *numbers, kill=False):
        for number in numbers:
            if process := self._processes.pop(number, None):
                if kill:
                    process.send_signal(signal.SIGKILL)
                process.communicate()


async def _serve(redis_url, clock):
    """Until standard input ends. No notice waits, since the test's steps are hours long."""
    mail = read_settings(*(os.environ[f"ARBORETUM_{x}"] for x in ("SMTP", "MAIL_FROM", "IMAP")))
    async with (
        open_store(redis_url, lambda: clock[0]) as store,
        serving(
            store, Settings("127.0.0.1:0", mail=mail, private_webhooks=True, policy=Policy(quiet=0))
        ) as running,
    ):
        print(f"127.0.0.1:{running.port}", flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    pool._SETTLING_SECONDS = 3600  # No bot plays, so none need be compiled.
    asyncio.run(_serve(sys.argv[1], shared_clock(sys.argv[2])))
