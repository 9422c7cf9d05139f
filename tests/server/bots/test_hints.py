from importlib import import_module
from pkgutil import iter_modules

from arboretum import v1
from arboretum.v1.reasons_pb2 import Lead
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_server.policy import Policy
from arboretum_server.rules.evolve import fold
from arboretum_server.store import keys
from arboretum_server.store.games import codec
from tests.support.secrets import reshuffled
from tests.support.service import play_on, refused, running_service, start_game, write_log


def test_a_hint_can_be_played_and_depends_on_no_hidden_card(ana, redis):
    game_id = play_on([ana], start_game(ana, bots=[BOT_LEVEL_EASY], seed="hint"), 6).id
    log = [codec.decode(fields[b"event"]) for _, fields in redis.xrange(keys.log(game_id))]
    hints = [ana.reviews.hint(game_id)]
    for seed in range(3):
        other = reshuffled(log, 1, seed)
        assert fold(other).seat(2).hand != fold(log).seat(2).hand
        write_log(redis, game_id, other, tag=f"other-{seed}")
        hints.append(ana.reviews.hint(game_id))
    assert [hint.candidates for hint in hints] == [hints[0].candidates] * 4
    assert [hint.leads for hint in hints] == [hints[0].leads] * 4
    assert len({lead.species for lead in hints[0].leads}) == 6
    assert all(lead.estimate == (0 < lead.chance < 1) for lead in hints[0].leads)
    assert hints[0].actions == hints[0].candidates[0].actions
    assert [bool(each.reasons[0].text) for each in hints[0].candidates] == [True] * 3

    game, hint = ana.get(game_id), hints[-1]
    assert (hint.seat, hint.revision, hint.tag) == (1, len(log), game.tag)
    assert ana.submit(game, hint.actions).game.turn.seat == 2


def test_the_odds_are_sent_only_in_a_hint_or_a_review():
    """Those two are refused in a running game against a person, as tests here and beside show."""
    files = [
        import_module(f"arboretum.v1.{each.name}").DESCRIPTOR
        for each in iter_modules(v1.__path__)
        if each.name.endswith("_pb2")
    ]
    holders = {
        message.name
        for file in files
        for message in file.message_types_by_name.values()
        if any(field.message_type is Lead.DESCRIPTOR for field in message.fields)
    }
    assert holders == {"Hint", "ReviewedTurn", "Mistake"}


def test_there_is_no_hint_against_a_person_even_one_who_has_left(ana, ben, cam):
    game_id = start_game(ana, ben, bots=[BOT_LEVEL_EASY])
    with refused("NOT_YOUR_SEAT"):
        cam.reviews.hint(game_id)
    with refused("HINT_NOT_ALLOWED"):
        ana.reviews.hint(game_id)
    ben.resign(game_id)
    with refused("HINT_NOT_ALLOWED"):
        ana.reviews.hint(game_id)


def test_a_hint_is_for_the_seat_to_move_and_only_one_that_is_given_counts(redis_url):
    with running_service(redis_url, policy=Policy({"hints": 1})) as service:
        ana = service.player("ana")
        game_id = ana.join(ana.create(players=2, starter=2).id).id
        with refused("NOT_STARTED"):
            ana.reviews.hint(game_id)
        ana.join(game_id, seat=2)
        with refused("NOT_YOUR_TURN"):
            ana.reviews.hint(game_id, seat=1)
        hint = ana.reviews.hint(game_id)
        assert hint.seat == 2
        assert ana.reviews.hint(game_id) == hint
        ana.submit(ana.get(game_id, seat=2), hint.actions[:1])
        with refused("RATE_LIMITED", "too many hints"):
            ana.reviews.hint(game_id)
        ana.resign(game_id)
        with refused("GAME_OVER"):
            ana.reviews.hint(game_id)
