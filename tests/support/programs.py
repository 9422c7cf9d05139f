"""Running `bot_program.py`, and reading what it was sent."""

import json
import sys
from pathlib import Path

from tests.support.processes import alive


def command(folder, wants="", failure=""):
    script = Path(__file__).with_name("bot_program.py")
    return [sys.executable, "-IS", str(script), str(folder), wants, failure]


def sent(folder):
    """For each process, its lines."""
    logs = sorted(folder.glob("*.lines"), key=lambda log: int(log.stem))
    return [[json.loads(line) for line in log.read_text().splitlines()] for log in logs]


def living(folder):
    notes = [*folder.glob("*.lines"), *folder.glob("*.child")]
    return [note.stem for note in notes if alive(note.stem)]
