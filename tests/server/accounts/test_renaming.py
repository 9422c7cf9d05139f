"""Changing an account's name."""

from arboretum_client import sdk
from tests.server.maintenance.stock import check
from tests.support.service import refused, start_game


def test_games_show_the_new_name_and_the_old_one_leads_nowhere(service, redis_url):
    ana, ben = service.player("ana"), service.player("ben")
    game_id = start_game(ana, ben)
    assert ana.accounts.update(name="Anabel").name == "Anabel"
    assert ana.accounts.update(name="anabel").name == "anabel"
    assert ben.get(game_id).seats[0].player.name == "anabel"
    with refused("NAME_TAKEN", "given up lately"):
        ben.accounts.update(name="ana")
    assert ben.accounts.update(name="Benedict").name == "Benedict"
    with refused("NO_SUCH_ACCOUNT"):
        ana.create(invite=["ben"])
    assert check(redis_url) == []


def test_the_first_registration_can_still_be_repeated(service):
    ana = service.player("ana")
    renamed = ana.accounts.update(name="Anabel")
    assert sdk.Client(service.address).register("ana", service.tokens["ana"]) == renamed


def test_a_refused_change_changes_nothing(service):
    ana, _ = service.player("ana"), service.player("poe")
    for name, zone, reason in (
        ("POE", None, "NAME_TAKEN"),
        ("p\N{CYRILLIC SMALL LETTER O}e", None, "NAME_TAKEN"),
        ("", None, "INVALID_NAME"),
        ("O5", None, "INVALID_NAME"),
        ("Anabel", "Mars/Olympus", "INVALID_REQUEST"),
    ):
        with refused(reason):
            ana.accounts.update(name=name, time_zone=zone)
    assert ana.account().name == "ana"
    with refused("NAME_TAKEN"):
        service.player("\N{CYRILLIC SMALL LETTER A}na")
