"""Starting a benchmark's processes, and reading what they use. It needs Linux's /proc."""

import os
import resource
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from redis import Redis

from tests.support.processes import environment, eventually, outside_redis


@contextmanager
def durable_redis():
    """As the server runs its own, but with no rewrite of the file to disturb a round."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"unixsocket": f"{folder}/socket", "save": "", "appendonly": "yes"}
        settings |= {"appendfsync": "always", "auto-aof-rewrite-percentage": "0"}
        words = [word for name, value in settings.items() for word in (f"--{name}", value)]
        with outside_redis(folder, *words):
            eventually(Path(folder, "socket").exists)
            url = f"unix://{folder}/socket"
            with Redis.from_url(url, socket_timeout=120) as redis:
                yield url, redis


@contextmanager
def listening(command, port, **variables):
    """Yields the id of a server's process once its port is open. It is stopped as by Ctrl-C."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            list(map(str, command)),
            env=environment(**variables),
            stdout=log,
            stderr=log,
            start_new_session=True,
        )

        def is_open():
            assert process.poll() is None, f"{command[0]} stopped as it started"
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(is_open, 120)
            yield process.pid
        except Exception as error:
            log.seek(0)
            error.add_note(f"The output of {command[0]} ends with:\n{log.read()[-2000:]}")
            raise
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGINT)
            try:
                process.wait(60)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise


def cpu_seconds(pid):
    """User and system time of all threads, with that of the workers."""
    return sum(int(s[11]) + int(s[12]) for s in _family(pid)) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid):
    return sum(int(status[21]) for status in _family(pid)) * os.sysconf("SC_PAGE_SIZE")


def _family(pid):
    """The fields of proc_pid_stat(5) after the name, for a process and its descendants."""
    statuses = {}
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            statuses[int(path.name)] = (path / "stat").read_text().rpartition(")")[2].split()
    family = [pid]
    for member in family:
        family += [other for other, status in statuses.items() if int(status[1]) == member]
    return [statuses[member] for member in family]
