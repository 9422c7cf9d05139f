"""Sets of model-written, model-labelled replies, which docs/figures.md describes.

Each row has a whole mail (its bytes as Latin-1), the draws made before it, and what it should play.
They are compressed because every mail quotes the same long letter: read them with `xzcat`.
"""

import json
import lzma
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest

from arboretum.text import durations
from arboretum_server.notifications.mail.reading.replies import read_reply
from arboretum_server.notifications.mail.settings import read_settings
from tests.server.notation.mailed import AT_ONCE, NOTHING, Outcome, outcome

SETTINGS = read_settings("smtp://127.0.0.1", "play@example.org", "imap://play:secret@127.0.0.1")


def in_milliseconds(expected):
    if not expected.startswith("give "):
        return expected
    return f"give {durations.read(expected.removeprefix('give ')) // timedelta(milliseconds=1)}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "ordinary", "least_played"),
    [("dev", 129, 128), ("final", 132, 131), ("third", 126, 126), ("fourth", 128, 128)],
)
def test_ordinary_replies_are_played_after_at_most_a_yes_and_none_is_misplayed(
    name, ordinary, least_played
):
    """The two that aren't played are an "unsubscribe" among other words."""
    with lzma.open(Path(__file__).with_name("replies") / f"{name}.jsonl.xz", "rt") as lines:
        rows = [json.loads(line) for line in lines]
    wrong, refused = {}, []
    for row in rows:
        reply = read_reply(row["mail"].encode("latin-1"), SETTINGS)
        got = Outcome(NOTHING)
        if not reply.automatic:
            got = outcome(reply.text, row["before"], sender=["ana", reply.name])
        expected = (in_milliseconds(row["expected"]),)
        answered = row["kind"] in ("bounce", "out-of-office") and not reply.automatic
        if (got.how == AT_ONCE and got.readings != expected) or answered:
            wrong[row["name"]] = got
        elif row["ordinary"] and got.readings[:1] != expected:
            refused.append(row["name"])
    assert sum(row["ordinary"] for row in rows) == ordinary
    assert wrong == {}
    assert ordinary - len(refused) >= least_played, refused


@pytest.mark.parametrize(
    ("name", "language", "sender", "played", "at_once"),
    [
        ("fifth", "en", "Ana Novak", 124, 29),
        ("fresh-en", "en", "Ana Nováková", 86, 42),
        ("fresh-cs", "cs", "Ana Nováková", 237, 113),
    ],
)
def test_everyday_replies(name, language, sender, played, at_once):
    """Their rows have only the sender's own text. `-s` prints the figures."""
    with lzma.open(Path(__file__).with_name("replies") / f"{name}.jsonl.xz", "rt") as lines:
        rows = [json.loads(line) for line in lines]
    tally, misplayed = Counter(), []
    for row in rows:
        got = outcome(row["text"], row["stage"], language, sender=["ana", sender])
        right = row["expected"] in got.readings
        # A label names a move or nothing. Showing a page, or saying what follows "say", is neither.
        harmless = ("help", "rules", "table", "games", *["say"] * (row["kind"] == "say"))
        if got.how == AT_ONCE and not right and got.readings[0].split()[0] not in harmless:
            misplayed.append(row["text"])
        tally["moves"] += row["expected"] != "nothing"
        tally["played"] += right
        tally["plain"] += row["plain"]
        tally["plain, at once"] += row["plain"] and right and got.how == AT_ONCE
    print(dict(tally))
    assert misplayed == []
    assert tally["played"] >= played
    assert tally["plain, at once"] >= at_once
