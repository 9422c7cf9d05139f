"""Tokens, recovery, and accounts that are disabled or deleted."""

from arboretum.v1.game_pb2 import STATUS_ENDED
from arboretum_client import sdk
from arboretum_server.policy import DAY, HOUR, MINUTE
from tests.support.service import play_on, refused, start_game
from tests.support.world import code_in, opening, play_turn
from tests.system.compatibility.capture import commands_to_rebuild


def log_in(world, name, code):
    client = sdk.Client(world.service.address, patience=30)
    client.log_in(name, code, sdk.new_token(), "phone")
    return client


def test_a_code_logs_in_once_and_only_in_time(world, ana, ben):
    first, second = (ben.accounts.login_code().code for _ in range(2))
    with refused("WRONG_CODE"):
        log_in(world, "ana", first)
    assert log_in(world, "BEN", first).account() == ben.account()
    with refused("WRONG_CODE"):
        log_in(world, "ben", first)
    world.wait(2 * HOUR)
    with refused("WRONG_CODE"):
        log_in(world, "ben", second)


def test_revoking_a_token_ends_its_streams_and_its_codes(world, ana, ben):
    game_id, phone = start_game(ana, ben), log_in(world, "ben", ben.accounts.login_code().code)
    streams, spare = [phone.watch(game_id), phone.watch_all()], phone.accounts.login_code().code
    for stream in streams:
        next(stream)
    tokens = list(ben.accounts.tokens())
    assert [(token.label, token.current) for token in tokens] == [("", True), ("phone", False)]
    ben.accounts.revoke(tokens[1].id)
    for stream in streams:
        with refused("NOT_LOGGED_IN"):
            next(stream)
    with refused("WRONG_CODE"):
        log_in(world, "ben", spare)
    assert ben.account().name == "ben"


def test_an_account_is_recovered_by_mail_any_number_of_times(world, ana):
    stranger = sdk.Client(world.service.address, patience=30)
    for _ in range(7):
        stranger.accounts.send_login_code("ana")
        ana = log_in(world, "ana", code_in(world.letter("ana")))
        for token in list(ana.accounts.tokens())[::-1]:
            if not token.current:
                ana.accounts.revoke(token.id)
        world.wait(15 * MINUTE)
    assert len(list(ana.accounts.tokens())) == 1


def test_the_operator_lets_a_player_back_in(service, redis_url, operator):
    account = service.player("cam").account()
    client = sdk.Client(service.address, patience=30)
    assert client.log_in("cam", operator("login-code", "cam").strip(), sdk.new_token()) == account


def test_a_disabled_account_is_shut_out_and_later_told_what_waits(world, ana, ben, operator):
    game_id = world.game(ana, ben)
    turn, before, stream = world.letter("ana"), ben.get(game_id), ana.watch(game_id)
    next(stream)
    later = start_game(ben, ana)
    operator("disable", "ana")
    for call in (ana.account, lambda: list(stream)):
        with refused("ACCOUNT_DISABLED"):
            call()
    play_turn(ben, later)
    world.reply(turn, "draw deck")
    assert ben.get(game_id).seats == before.seats
    assert world.letters("ana") == []

    operator("enable", "ana")
    world.wait(HOUR)
    assert later in world.letter("ana")["Subject"]
    assert ana.account().name == "ana"


def test_a_deleted_accounts_games_stay_without_its_name_or_address(world, ben, hooks):
    ana = world.player("anastasia", by_mail=True)
    ana.notices.set_webhook(f"{hooks.url}/anastasia")
    finished, running = start_game(ana, ben), world.game(ana, ben)
    invitation = ben.create(invite=["anastasia"]).id
    play_on([ana, ben], finished)
    for game_id in (finished, running):
        ana.chat.set_notes(game_id, "by anastasia")
    letter = next(m for m in world.letters("anastasia") if "your turn" in opening(m))
    with refused("INVALID_REQUEST"):
        ana.accounts.delete("ben")
    ana.accounts.delete("Anastasia")
    world.letters("anastasia")

    with refused("NOT_LOGGED_IN"):
        ana.account()
    world.reply(letter, "table")
    assert world.letters("anastasia") == []
    assert [ben.get(game_id).status for game_id in (running, invitation)] == [STATUS_ENDED] * 2
    assert ben.get(finished).seats[0].player.name == "(deleted)"
    assert ben.replays.import_game(ben.replays.export(finished).text).status == STATUS_ENDED
    assert "anastasia" not in str(list(commands_to_rebuild(world.redis)))
    with refused("NO_SUCH_ACCOUNT"):
        ben.rematch(finished)
    world.service.tokens.clear()
    world.wait(30 * DAY)
    assert list(world.player("anastasia").games()) == []
