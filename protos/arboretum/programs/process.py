"""One running program. Threads serve its pipes, since Windows can't wait on one with a timeout."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Semaphore, Thread

from arboretum.programs.faults import Fault, FaultKind
from arboretum.programs.lines import quoted
from arboretum.record.unicode import replace_controls

_LONGEST_LINE = 65_536
_LINES_AHEAD = 2
"""An answer and the line after it, which shows that a program answers twice."""
GRACE_SECONDS = 1.0
"""How long a program has to finish once its input has ended."""
_NAMES_AN_ERROR = re.compile(r"[\w.$]*(Error|Exception)\b|panic:")
"""Node, Java and Go write more after such a line, and none of that says what went wrong."""
_SECRETS = ("ARBORETUM_TOKEN", "ARBORETUM_REGISTRATION_CODE")


class UnreadableCommand(Exception):
    pass


def read_command(text: str) -> tuple[str, ...]:
    """Its words, as a shell would split them. A program's whole path needs no quotes."""
    if shutil.which(text):
        return (text,)
    try:
        return tuple(shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text))
    except ValueError as error:
        why = str(error).lower()
        raise UnreadableCommand(f"The command {quoted(text)} can't be read: {why}.") from None


def how_to_run(word: str) -> str:
    """Advice for a command whose first word isn't a program that can be run."""
    if not os.access(word, os.F_OK) or Path(word).is_dir():
        return 'Give a command as one argument: "node bot.js".'
    if os.access(word, os.X_OK):
        return f"For the file in this folder, write {quoted('./' + word)}."
    return 'Make the file executable, or name what runs it: "node bot.js".'


class Process:
    def __init__(
        self, command: Sequence[str], timeout: float, on_stderr: Callable[[str], object]
    ) -> None:
        self._timeout, self._on_stderr = timeout, on_stderr
        self._deadline, self._last_error = 0.0, ""
        self._closing = Lock()
        self._guard: subprocess.Popen[bytes] | None = None
        try:
            self._process = self._start(command)
        except OSError as error:
            self._end_group()
            raise Fault(FaultKind.CRASH, f"It couldn't be started: {error.strerror}.") from None
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._room, self._input_ended = Semaphore(_LINES_AHEAD), False
        self._stderr_reader = Thread(target=self._read_stderr, daemon=True)
        self._stderr_reader.start()
        Thread(target=self._write_stdin, daemon=True).start()
        Thread(target=self._read_stdout, daemon=True).start()

    def has_written_more(self) -> bool:
        """Whether a line has come since its last answer."""
        return bool(self._deadline) and not self._replies.empty()

    def ask(self, line: str) -> str:
        """Sends a line, and gives the next that the program writes. Raises a Fault."""
        if self._deadline:
            self._last_error = ""
        self._deadline = time.monotonic() + self._timeout
        self._questions.put(line.encode() + b"\n")
        return self.next_line()

    def next_line(self) -> str:
        """One more, within the same time limit."""
        try:
            if (left := self._deadline - time.monotonic()) <= 0:
                raise Empty
            line = self._replies.get(timeout=left)
        except Empty:
            why = f"No line came in {self._timeout:g} s. Does it flush its output?"
            raise Fault(FaultKind.TIMEOUT, why) from None
        self._room.release()
        if len(line) > _LONGEST_LINE:
            raise Fault(FaultKind.ILLEGAL_MOVE, "It wrote more than 64 KiB at once.")
        if not line.endswith(b"\n"):
            raise self._crash()
        return line.lstrip().decode("utf-8-sig", "replace").strip()

    def end_input(self) -> None:
        self._input_ended = True
        self._room.release()
        self._questions.put(None)

    def close(self, grace: float = 0) -> None:
        """Ends it and whatever it started, after `grace` seconds at most. Any thread may call."""
        try:
            self._await_end(grace)
        finally:
            with self._closing:
                self._end_group()
                self._process.kill()
                self._process.wait()

    def _start(self, command: Sequence[str]) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        variables = {name: value for name, value in os.environ.items() if name not in _SECRETS}
        if sys.platform == "win32":
            command = [shutil.which(command[0]) or command[0], *command[1:]]
            group, flags = None, subprocess.CREATE_NEW_PROCESS_GROUP
        else:
            # The guard leads the program's process group. Its input ends when we do, even by
            # SIGKILL, and it then ends the group.
            guard = ["/bin/sh", "-c", "read line; kill -s KILL 0"]
            self._guard = subprocess.Popen(guard, stdin=pipe, env={}, process_group=0)
            group, flags = self._guard.pid, 0
        return subprocess.Popen(
            command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=variables,
            process_group=group,
            creationflags=flags,
        )

    def _end_group(self) -> None:
        guard, self._guard = self._guard, None
        if guard:
            with guard, suppress(ProcessLookupError, PermissionError):
                os.killpg(guard.pid, signal.SIGKILL)

    def _write_stdin(self) -> None:
        stdin = self._process.stdin
        assert stdin
        with suppress(OSError), stdin:  # Its output then shows that it has ended.
            while (question := self._questions.get()) is not None:
                stdin.write(question)
                stdin.flush()

    def _read_stdout(self) -> None:
        stdout = self._process.stdout
        assert stdout
        with stdout:
            while self._room.acquire() and not self._input_ended:
                while (line := stdout.readline(_LONGEST_LINE + 1)).isspace():
                    pass
                self._replies.put(line)
            self._replies.put(b"")  # For a question that comes after `close`.
            while stdout.read(_LONGEST_LINE):
                pass

    def _read_stderr(self) -> None:
        stderr = self._process.stderr
        assert stderr
        with stderr:
            while line := stderr.readline(_LONGEST_LINE):
                if text := line.decode(errors="replace").rstrip():
                    if _NAMES_AN_ERROR.match(text) or not _NAMES_AN_ERROR.match(self._last_error):
                        self._last_error = text
                    self._on_stderr(text)

    def _await_end(self, seconds: float) -> None:
        self.end_input()
        deadline = time.monotonic() + seconds
        self._stderr_reader.join(seconds)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))

    def _crash(self) -> Fault:
        self._await_end(GRACE_SECONDS)
        code = self._process.returncode
        why = "It closed its output." if code is None else f"It ended with code {code}."
        if self._last_error:
            last = replace_controls(self._last_error.strip()[:200], lambda _: " ")
            why += f" Its last error: {last}"
        return Fault(FaultKind.CRASH, why)
