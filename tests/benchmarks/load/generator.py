"""The load generator, which is a Node.js process, as Python sees it."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

NODE_FOLDER = Path(__file__).parent / "node"


def program(name):
    return shutil.which(name) or sys.exit(f"This benchmark needs {name} (Node.js 20+) on PATH.")


class Generator:
    def __init__(self, process):
        self._process, self.pid = process, process.pid

    def ask(self, command, **arguments):
        """The commands are those of node/generator.js."""
        print(json.dumps([command, arguments]), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, f"the load generator failed at {command!r}; its error is above"
        return json.loads(answer)


@contextmanager
def generator():
    command, pipe = [program("node"), NODE_FOLDER / "generator.js"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield Generator(process)
        finally:
            process.kill()
