"""A league and its games, for readers of different languages."""

import re
from dataclasses import replace

import pytest

from arboretum.text.language import speaking
from arboretum_client import sdk
from arboretum_server.leagues import codec, history, stored_pb2
from arboretum_server.leagues.rules import events
from arboretum_server.notation.names import Profile
from arboretum_server.policy import DAY, HOUR, MINUTE
from arboretum_server.rules.results import CancelCause, Cancellation
from arboretum_server.rules.setup import Pairing
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.games import codec as game_codec
from tests.server.leagues.support import SWISS, Pure, Served
from tests.support import pseudo
from tests.support.world import words_of


@pytest.fixture
def marked():
    with pseudo.offered() as language:
        yield language


def english_in(text):
    text = re.sub(r"https?://\S+|arboretum league \w+ \w+|~ [^~]+ ~", " ", pseudo.unmarked(text))
    return set(re.findall(r"[A-Za-z]{2,}", text)) - {"ana", "ben", "cam", "dee", "Cup"}


def test_two_players_who_watch_one_game_each_read_their_own_language(world, ana, ben):
    ben.accounts.update(language="cs")
    cup = Served(world, ana, ben)
    game_id = cup.accept(cup.between("ana", "ben"))
    streams = [player.watch(game_id) for player in (ana, ben)]
    titles = ["Cup, round 1", "Cup, 1. kolo"]
    assert [next(each).game.setup.pairing.title for each in streams] == titles
    ana.resign(game_id)
    assert [next(each).game.setup.pairing.title for each in streams] == titles
    for each in streams:
        each.close()

    # Now they have the very same view, which is kept encoded.
    czech = sdk.Client(world.service.address, world.service.tokens["ana"], language="cs")
    pairings = [client.get(game_id).setup.pairing for client in (ana, czech, ana)]
    assert [each.title for each in pairings] == [*titles, titles[0]]
    assert {(each.league_name, each.season, each.round) for each in pairings} == {("Cup", 1, 1)}


def test_a_deleted_player_is_named_for_the_reader_but_not_in_records_or_downloads(world, ana, ben):
    ana.accounts.update(language="cs")
    cup = Served(world, ana, ben)
    game_id = cup.win("ana", "ben")
    ben.accounts.delete("ben")
    players = {(seat.player.name, seat.player.deleted) for seat in ana.get(game_id).seats}
    assert players == {("ana", False), ("(smazaný účet)", True)}
    exported = ana.replays.export(game_id)
    assert exported.record.setup.pairing.title == "Cup, round 1"
    assert {player.name for player in exported.record.players} == {"ana", "(deleted)"}
    for text in (exported.text, ana.leagues.export(cup.id)):
        assert "(deleted)" in text
    assert "smazan" not in "".join(ana.privacy.download())


def test_why_the_server_cancelled_a_game_or_a_league_is_worded_for_each_reader(
    world, ana, ben, cam
):
    ben.accounts.update(language="cs")
    cup, forming = Served(world, ana, ben), Served(world, cam, ben, start=False)
    game_id = cup.pairings()[0].game_id
    ana.leagues.cancel(cup.id)
    cam.accounts.delete("cam")
    world.settle()
    assert [each.get(game_id).result.cancellation.note for each in (ana, ben)] == [
        "The league no longer needs this game.",
        "Liga už tuto hru nepotřebuje.",
    ]
    texts = [each.text for each in ben.leagues.history(forming.id)]
    assert "Liga byla zrušena, protože byl uzavřen účet pořadatele." in texts


def test_the_english_that_older_events_hold_is_read_as_facts():
    titles = {
        "Cup, round 3": ("Cup", 1, 3),
        "Cup, season 12, round 1": ("Cup", 12, 1),
        "Cup, round 9, round 2": ("Cup, round 9", 1, 2),
        "Cup, season 1, round 2": ("Cup, season 1", 1, 2),
    }
    for title, (name, season, round_) in titles.items():
        read = game_codec.decode_pairing(stored.Pairing(competition="x", title=title))
        assert read == Pairing("x", name, None, season, round_)
        assert game_codec.decode_pairing(game_codec.encode_pairing(read)) == read

    note = "The league no longer needs this game."
    old = stored.Cancellation(cause=stored.CANCEL_CAUSE_EXPIRED, seats=[1], note=note)
    assert game_codec.decode_cancellation(old) == Cancellation(CancelCause.EXPIRED, (1,), "", True)
    old = stored_pb2.Event(cancelled={"reason": "Its organiser's account was closed."})
    assert codec.decode(old.SerializeToString()) == events.Cancelled(
        organiser_gone=True, first_edition=True
    )


def test_every_entry_of_a_history_is_marked(marked):
    cup = Pure(2)
    one = cup.people[0]
    happened = [
        *cup.events,
        *(events.Left(one, how, "why") for how in history._LEAVING),
        *(events.Extended(number, DAY, "") for number in (0, 1)),
        *(events.Corrected(1, ranks, "why") for ranks in [(), (2, 1)]),
        *(events.Voided(1, annulled, "why") for annulled in (False, True)),
        *(events.Cancelled(), events.Cancelled("why"), events.Cancelled(organiser_gone=True)),
        *(events.Described("", ""), events.StartMissed(1, 2), events.Started(2, by_itself=True)),
        *(events.SettingsChanged(cup.league.settings, events.Start()), events.AccountClosed(one)),
        *(events.GameRecounted(1, "", (), counts) for counts in (False, True)),
        *(events.TimeGiven(1, one, one, DAY), events.Uncorrected(1, "why")),
        events.Extended(0, DAY, "", ((1, 0),)),
        *(events.Ended(), events.LinkReplaced(), events.Continued("1")),
        *(events.JoinedNext(one), events.Continued("1", True, (one,))),
        events.Left(one, events.Membership.WITHDRAWN, unmarked=True),
        replace(cup.events[0], inherited=events.Inherited("1", by_itself=True)),
    ]
    assert set(map(type, happened)) >= set(history._KINDS)
    names = {person: Profile("ana") for person in [cup.league.organiser, *cup.people]}
    with speaking(marked):
        said = [history.sentence(cup.league, event, names, one) for event in happened]
    assert all(said)
    assert not english_in(" ".join(said))


def test_every_notice_and_all_that_a_league_shows_is_marked(marked, world, ana, cam):
    ben = world.player("ben", by_mail=True)
    ben.accounts.update(language=marked.code)
    letters = []

    def mail_of(league_id):
        world.wait(HOUR)
        found = [each for each in world.letters("ben") if league_id in each["Subject"]]
        assert found
        letters.extend(found)
        return found[-1]

    cup = Served(world, ana, start=False, format=SWISS, rounds=1)
    ana.leagues.invite(cup.id, ["ben"])
    world.reply(mail_of(cup.id), "yes")
    world.letters("ben")
    ana.leagues.start(cup.id)
    world.reply(mail_of(cup.id), "standings")
    world.letters("ben")
    cup.clients["ben"] = ben
    cup.win("ana", "ben")
    mail_of(cup.id)
    ana.leagues.correct(cup.id, 1, [1, 1], "")
    mail_of(cup.id)
    season = ana.leagues.next_season(cup.id)
    mail_of(season.id)
    ana.leagues.remove(season.id, "ben")
    mail_of(season.id)
    other = Served(world, ana, ben, cam)
    mail_of(other.id)
    ana.leagues.correct(other.id, other.between("ana", "ben").number, [1, 2], "")
    mail_of(other.id)
    ana.leagues.cancel(other.id)
    mail_of(other.id)
    assert len(letters) == 9
    for letter in letters:
        assert not english_in(words_of(letter)), words_of(letter)

    shown = ben.leagues.get(cup.id)
    said = [shown.league.description, shown.scoring]
    said += [text for each in shown.tie_breaks for text in (each.name, each.description)]
    assert not english_in(" ".join(said))
    assert [each.key for each in shown.tie_breaks] == [
        "buchholz",
        "sonneborn_berger",
        "wins",
        "score",
    ]


def test_a_reminder_and_a_shared_result_in_czech(world, ana):
    ben = world.player("ben", by_mail=True)
    ben.accounts.update(language="cs")
    cup = Served(world, ana, ben)
    world.wait(2 * DAY)
    world.letters("ben")
    world.wait(6 * HOUR)
    assert "tedy za 18 hodin." in words_of(world.letter("ben"))
    ana.leagues.correct(cup.id, 1, [1, 1], "")
    world.wait(MINUTE)
    assert (
        "Liga „Cup“ skončila. O první místo se dělí ana a ben. "
        "Končíte na 1. místě z celkových 2 a máte 0,5 bodu."
    ) in " ".join(map(words_of, world.letters("ben")))
