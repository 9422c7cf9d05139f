import json
import re

import pytest

from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from tests.support.blunders import BLUNDER, SEAT, TURN, thrown_away
from tests.support.pages import data_in, page_of
from tests.support.service import start_game


@pytest.mark.slow
def test_following_a_reviews_advice_wins_and_the_replays_show_it(terminal, ana):
    game_id = thrown_away(ana)
    assert not data_in(page_of(ana, game_id)).reviews
    sheet = terminal.out("review", game_id, "--as", str(SEAT))
    assert re.search(rf"Turn {TURN} +\.+ +0%  <- costly", sheet)
    advice = dict(re.findall(r"^  ([\w ]+): +(.*)", sheet, re.M))
    assert advice["Played"] == BLUNDER
    [mistake] = ana.reviews.of_game(game_id)[0].mistakes
    assert re.search(r"Odds: +C \d+%  D \d+%", sheet)
    assert f"the one played: - {mistake.reasons[0].text}" in " ".join(sheet.split())

    fork = ana.get(terminal.out(*advice["Try it"].split()[1:]))
    ended = ana.submit(ana.submit(fork, advice["After"]).game, advice["Better"]).game
    assert [player.winner for player in ended.result.players] == [False, True]

    verdict = f'After "{BLUNDER}" the chance of winning was 0%. After "{advice["Better"]}"'
    replayed = terminal.out("replay", game_id, "--turn", str(TURN))
    assert verdict in replayed
    assert "Estimated chance of the right to score" in replayed
    assert data_in(page_of(ana, game_id)).reviews[0].mistakes == [mistake]
    assert json.loads(terminal.out("review", game_id, "--as", str(SEAT), "--json"))["finished"]


def test_a_hint_is_a_move_alone_with_its_reasons_on_standard_error(terminal, ana):
    game = ana.get(start_game(ana, bots=[BOT_LEVEL_EASY]))
    game = ana.submit(game, "draw deck, draw deck").game
    given = terminal.run("hint", game.id)
    assert given.stderr.startswith(f"1. {given.stdout.strip()}: about ")
    assert (
        len(re.findall(r"^\d\. .*% to win\n   Compared with move \d:\n   - \w", given.stderr, re.M))
        == 3
    )
    assert re.search(r"Estimated chance of the right to score.*\n  C \d+%  D ", given.stderr)
    assert ana.submit(game, given.stdout).game.turn.seat == 2


def test_history_marks_a_game_with_a_hint_whose_revision_stays(terminal, ana):
    hinted, plain = (ana.get(start_game(ana, bots=[BOT_LEVEL_EASY], seed=seed)) for seed in "ab")
    terminal.out("hint", hinted.id)
    assert ana.get(hinted.id) == hinted
    ana.resign(hinted.id)
    ana.resign(plain.id)
    rows = terminal.out("history").splitlines()
    marked = {row.split()[0]: "(with hints)" in row for row in rows}
    assert marked == {hinted.id: True, plain.id: False}


def test_a_refusal_says_what_to_do(terminal, ana, ben, cam):
    mine, theirs = start_game(ana, ben), start_game(ben, cam)
    ben.resign(theirs)
    assert "when it has ended" in terminal.run("hint", mine, code=1).stderr
    assert "--as: 1 (ben), 2 (cam)" in terminal.run("review", theirs, code=2).stderr
