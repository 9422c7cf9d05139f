"""`insights`, my mistakes, and the filters of `history`."""

import json
from datetime import UTC

from arboretum.text.review import move
from arboretum.v1.game_service_pb2 import SHELF_ENDED
from tests.server.insights.stock import review, settle
from tests.support.blunders import BLUNDER, thrown_away_alone
from tests.support.service import play_on, start_game


def test_insights_say_what_they_rest_on_and_lead_to_the_games(terminal, ana, ben, redis):
    assert "no finished game that counts" in terminal.run("insights").stdout
    first, second = (play_on([ana, ben], start_game(ana, ben)).id for _ in range(2))
    review(redis, ana, first, draw=0.25, discard=0.1)
    shown = terminal.run("insights")
    for said in ("By draws 25%", "By discards 10%", "reviewed games: 1 of the 2", "ben 2 "):
        assert said in " ".join(shown.stdout.split())
    assert "insights --review 1" in shown.stderr
    listed = terminal.run("insights", "--games", "draws").stdout
    assert (first in listed, second in listed) == (True, False)


def test_history_filters(terminal, ana, ben):
    ana.resign(lost := start_game(ana, ben))
    ben.resign(start_game(ana, ben))
    ended = next(ana.games(SHELF_ENDED, id_prefix=lost)).update_time
    day = f"{ended.ToDatetime(UTC).astimezone():%Y-%m-%d}"
    filters = ("--result", "lost", "--players", "2", "--since", day, "--until", day, "--counted")
    assert json.loads(terminal.run("history", *filters, "--json").stdout)["id"] == lost
    assert "No finished games match." in terminal.run("history", "--until", "2001-01-01").stderr
    assert "takes a date such as" in terminal.run("history", "--since", "today", code=2).stderr


def test_a_mistake_is_tried_again_until_it_is_right(terminal, ana, redis):
    *_, made = ana.reviews.follow(thrown_away_alone(ana))
    settle(redis)
    better = move(made.mistakes[0].better)
    asked = terminal.run("puzzle", "--mistakes").stdout
    assert f'You played "{BLUNDER}". Find a better move.' in asked
    assert "   ." in asked.partition("(you)")[2], "the free cells are marked"
    assert better not in asked + terminal.run("puzzle", "--mistakes", BLUNDER, code=1).stdout
    assert better in terminal.run("puzzle", "--mistakes", "--give-up").stdout
    assert "as good as the best" in terminal.run("puzzle", "--mistakes", "1", better).stdout
    assert "no mistake to try again" in terminal.run("puzzle", "--mistakes").stderr
