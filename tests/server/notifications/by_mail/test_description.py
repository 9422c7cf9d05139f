"""The server's name, contact and notice, in letters."""

from arboretum_server.notifications import keys
from arboretum_server.policy import MINUTE
from tests.support.service import start_game
from tests.support.world import words_of


def test_the_notice_follows_the_game_and_stays_text(world, redis):
    ana, ben = (world.player(name, by_mail=True) for name in ("ana", "ben"))
    notice = "<b>Closed</b> on Sunday"
    redis.hset(keys.description(), mapping={"name": "Elm", "contact": "Jo", "notice": notice})
    start_game(ana, ben)
    world.wait(10 * MINUTE)
    letter = world.letters("ana")[-1]
    text = words_of(letter)
    parts = ["Your hand", "End of example", "From Elm", notice, "You play as ana", "operator: Jo"]
    assert sorted(parts, key=text.index) == parts
    assert notice not in letter.get_body(["html"]).get_content()
