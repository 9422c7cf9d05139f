"""The private server that commands use when none is configured.

It is another program, started on demand, which stops by itself when it has been idle for a while.
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from arboretum_client.sdk import Unreachable
from arboretum_client.shared.files import data_folder

_FOLDER_BUSY = 75
_PATIENCE_SECONDS = 60


def address() -> str:
    """Starts the server unless it is running."""
    if os.name != "posix":
        raise Unreachable("The local server needs Linux, macOS or WSL. Name one with --server.")
    folder = data_folder() / "local"
    if running := _running(folder):
        return running
    if not find_spec("arboretum_server"):
        raise Unreachable(
            "This needs a server, and only the client is installed here. To use someone's server: "
            "arboretum register NAME --server HOST:PORT, or give --server to this command. "
            "To play on this machine, install everything, in a clone: pip install ."
        )

    from filelock import FileLock  # Slow to import, and rarely needed.

    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder / "start.lock"):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (running := _running(folder)):
            if not _start(folder) or (time.monotonic() > deadline and not _running(folder)):
                raise Unreachable(f"The local server in {folder} didn't start.")
        return running


@contextmanager
def page() -> Iterator[str]:
    """Serves the local server's page for as long as this is held, and gives its address."""
    address()
    folder = data_folder() / "local"
    command = [sys.executable, "-m", "arboretum_server", "local-page", str(folder)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as server:
        assert server.stdout
        if not (origin := server.stdout.readline().strip()):
            raise Unreachable("The local server's page didn't start.")
        yield origin


def _running(folder: Path) -> str | None:
    try:
        path = Path((folder / "address").read_text())
        if path.stat().st_uid != os.getuid():
            return None
        with socket.socket(socket.AF_UNIX) as probe:
            probe.connect(str(path))
    except OSError:
        return None
    return f"unix:{path}"


def _start(folder: Path) -> bool:
    """False if it failed for good. It has then said why, on our standard error."""
    server = subprocess.Popen(
        [sys.executable, "-m", "arboretum_server", "local", folder],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        start_new_session=True,
        # Its progress and errors go to our standard error until it is ready.
    )
    assert server.stdout
    with server.stdout:
        server.stdout.read()
    return bool(_running(folder)) or server.wait() in (0, _FOLDER_BUSY)
