"""The installed command, on a real pseudo-terminal and off one."""

import os
import pty
import re
import select
import signal
import termios
from contextlib import contextmanager
from datetime import timedelta

import pytest

from arboretum.text import words
from tests.support.service import play_on, start_game

COLOUR = r"\x1b\[(\d+;)*([349][0-7]|[34]8|10[0-7])[;m]"


class Screen:
    def __init__(self, ours, process):
        self._ours, self.process, self.raw = ours, process, b""

    def sees(self, text):
        while text.encode() not in self.raw:
            assert select.select([self._ours], [], [], 15)[0], self.raw
            self.raw += os.read(self._ours, 65536)
        return self.raw.decode(errors="replace")

    def type(self, keys):
        os.write(self._ours, keys.encode())


@contextmanager
def on_screen(terminal, *args, **variables):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    modes = termios.tcgetattr(theirs)
    terminal.env |= {"TERM": "xterm-256color", "COLORTERM": "", "LC_ALL": "C.UTF-8"} | variables
    with terminal.start(*args, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            yield Screen(ours, process)
            assert process.wait(60) == 0
            assert termios.tcgetattr(theirs) == modes
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.parametrize(
    ("variables", "ending", "has", "lacks"),
    [
        ({}, "q", r"48;5;\d+m", r"48;2;"),
        ({"TERM": "xterm"}, "\x03", COLOUR, r"[34]8;[25];"),
        ({"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}, None, r"\+-", rf"{COLOUR}|[^\0-~]"),
    ],
)
def test_a_newcomer_is_seated_at_once_and_the_terminal_is_left_clean(
    terminal, ana, variables, ending, has, lacks
):
    with on_screen(terminal, "play", **variables) as screen:
        screen.sees("Each turn you draw")
        screen.type(ending) if ending else screen.process.send_signal(signal.SIGTERM)
        written = screen.sees("\x1b[?1049l")
        screen.sees("\x1b[?1000l")
    assert re.search(has, written)
    assert not re.search(lacks, written)
    assert len(list(ana.games())) == 1


def test_a_record_replays_on_the_table_with_no_account(terminal, ana, ben, tmp_path):
    record = tmp_path / "game.txt"
    record.write_text(ana.replays.export(play_on([ana, ben], start_game(ana, ben)).id).text)
    with on_screen(terminal, "replay", record, "--as", "ben", ARBORETUM_TOKEN="") as screen:
        screen.sees("as ben knew it")
        screen.type("\x1b[C")
        screen.sees("Turn 1 of")
        screen.type("q")
        screen.sees("\x1b[?1049l")
    with on_screen(terminal, "replay", record, "--plain") as screen:
        assert "\x1b[?1049h" not in screen.sees("Totals")


def test_plain_play_goes_through_the_waiting_games_without_textual(terminal, ana, ben):
    slow = start_game(ana, ben)
    urgent = start_game(ana, ben, clock=timedelta(days=3))
    ana.chat.mark_seen(urgent, message=ben.chat.send(urgent, "old news").number)
    play_on([ana, ben], urgent, actions=8)
    ben.chat.send(urgent, "[b]Your move[/b]")
    ana.chat.set_notes(urgent, "keep the oaks")
    game = ana.submit(ana.get(urgent), "draw deck, draw deck").game
    game = ana.submit(game, game.legal_actions[0]).game
    card = game.legal_actions[0].discard.card
    terminal.env["PYTHONPROFILEIMPORTTIME"] = "1"
    typed = f"say Good Luck\nnote And Maples\nnext\nnext\ndiscard {words.card(card)}\nquit\n"
    done = terminal.run("play", "--plain", stdin=typed)
    assert re.findall(r"Game (\w{12})", done.stdout) == [urgent, slow, urgent, slow]
    first = done.stdout[: done.stdout.index(slow)]
    assert all(text in first for text in ("keep the oaks", "ben: [b]Your move[/b]", "2d 23h"))
    assert done.stdout.count("Your move") == 1
    assert "old news" not in done.stdout
    assert ana.chat.notes(urgent) == "keep the oaks\nAnd Maples"
    assert list(ben.chat.messages(urgent))[-1].text == "Good Luck"
    assert "plain_play" in done.stderr
    assert "textual" not in done.stderr
