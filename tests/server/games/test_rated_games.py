"""What may be offered as a rated game, and who may join one."""

from arboretum.v1.game_service_pb2 import SHELF_LOBBY
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from tests.support.service import refused, start_game


def test_it_is_seen_before_joining_and_stays_in_a_rematch_but_not_in_a_fork(ana, ben):
    game = ana.create(rated=True)
    assert next(ben.games(SHELF_LOBBY)).rated
    assert "This game is rated." in ben.describe(game).terms
    ana.join(game.id), ben.join(game.id), ben.resign(game.id)
    assert ana.rematch(game.id).setup.rated
    assert not ana.replays.fork(game.id, 0).setup.rated


def test_no_seed_bot_or_second_seat(ana, ben):
    for setup in ({"seed": "x"}, {"bots": [BOT_LEVEL_EASY]}, {"invite": ["ana"]}):
        with refused("INVALID_SETUP", "rated"):
            ana.create(rated=True, **setup)
    game_id = ana.create(rated=True).id
    with refused("SEAT_TAKEN"):
        ana.join(game_id, seat=2)
    ana.join(game_id)
    with refused("ALREADY_SEATED", "only one seat"):
        ana.join(game_id, seat=2)
    ben.accounts.update(is_bot=True)
    for call in (lambda: ben.join(game_id), lambda: ben.create(rated=True)):
        with refused("INVALID_SETUP", "a program plays it"):
            call()


def test_it_is_public_unless_its_creator_says_otherwise(ana, ben):
    choices = (ana.create(rated=True, invite=["ben"], private=each) for each in (None, True))
    assert [game.setup.private for game in choices] == [False, True]


def test_no_invitation_or_rematch_waits_for_a_bot_account(ana, ben):
    ben.resign(ended := start_game(ana, ben, rated=True))
    ben.accounts.update(is_bot=True)
    for call in (lambda: ana.create(rated=True, invite=["ben"]), lambda: ana.rematch(ended)):
        with refused("INVALID_SETUP", "A program plays the account ben"):
            call()
    with refused("INVALID_SETUP", "a program plays it"):
        ben.rematch(ended)
    assert [game.id for game in ben.games() if game.invited] == []
    ana.create(invite=["ben"])
    ben.accounts.update(is_bot=False)
    assert ana.rematch(ended).setup.rated
