"""Somebody with only a mailbox joins a league, follows it and leaves it."""

import pytest

from arboretum_server.policy import SECOND
from tests.server.leagues.support import Served
from tests.support.world import words_of


@pytest.fixture
def ben(world):
    return world.player("ben", by_mail=True)


def players(cup, ana):
    return ana.leagues.get(cup.id).league.players


def invited(world, ana):
    cup = Served(world, ana, start=False, private=True)
    ana.leagues.invite(cup.id, "ben")
    return cup, world.letter("ben")


def started(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam)
    letter = world.letter("ben")
    world.wait(10 * SECOND)
    world.letters("ben")
    return cup, letter


@pytest.mark.parametrize("text", ["yes", "Hi Ana,\n\nCount me in!\n\nBen", "Join league."])
def test_an_invitation_is_accepted_by_a_reply(world, ana, ben, text):
    cup, letter = invited(world, ana)
    assert 'Reply "yes" to join' in words_of(letter)
    world.reply(letter, text)
    assert "You are in Cup." in words_of(world.letter("ben"))
    assert players(cup, ana) == 2


def test_an_invitation_is_declined_by_a_reply(world, ana, ben):
    cup, letter = invited(world, ana)
    world.reply(letter, "No thanks")
    assert "You are out of Cup." in words_of(world.letter("ben"))
    assert players(cup, ana) == 1


def test_the_standings_are_sent_on_request(world, ana, ben, cam):
    cup, letter = started(world, ana, ben, cam)
    cup.win("cam", "ana")
    world.reply(letter, "Standings please")
    assert "The standings of Cup, with points: 1. cam (1), 2. " in words_of(world.letter("ben"))


@pytest.mark.parametrize(
    "text",
    [
        "no",
        "yes",
        "resign",
        "name Mallory",
        "I'd never leave the league",
        "Should I leave the league?",
        "leave league\nif Cam does",
    ],
)
def test_only_plain_words_leave_a_league_that_has_started(world, ana, ben, cam, text):
    cup, letter = started(world, ana, ben, cam)
    world.reply(letter, text)
    assert "Nothing" in words_of(world.letter("ben"))
    assert (len(cup.pairings()), ben.account().name) == (3, "ben")
    assert not ben.leagues.get(cup.id).own_standing.walkovers

    world.reply(letter, "Hello,\nLeave the league, please.\n\nSent from my iPhone")
    world.wait(SECOND)
    assert ben.leagues.get(cup.id).own_standing.walkovers == 2


def test_a_reply_address_is_for_one_league_and_dies_with_the_address(world, ana, ben):
    cup, letter = invited(world, ana)
    other = ana.leagues.create("Plate").id
    world.reply(letter, "yes", to=letter["Reply-To"].replace(cup.id, other))
    assert ana.leagues.get(other).league.players == 0
    ben.notices.set_address("")
    world.reply(letter, "yes")
    assert players(cup, ana) == 1


def test_the_final_result_has_no_reply_address(world, ana, ben):
    cup = Served(world, ana, ben)
    cup.win("ana", "ben")
    [result] = [each for each in world.letters("ben") if "has ended: ana won" in words_of(each)]
    assert result["Reply-To"] is None
