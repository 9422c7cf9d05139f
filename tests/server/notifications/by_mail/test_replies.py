"""Moves, and other commands, sent as answers to the server's mail."""

import re
from datetime import timedelta
from email import message_from_bytes, policy
from itertools import cycle

import pytest

from arboretum.text import words
from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING, STEP_PLANT, STEP_SECOND_DRAW
from arboretum.v1.scores_pb2 import ENDING_CANCELLED, ENDING_FORFEITED, ENDING_SCORED
from arboretum_server.notifications.mail.reading import bodies
from arboretum_server.policy import DAY, MINUTE, QUOTAS, SECOND
from tests.support.mail import PROGRAMS, write_reply
from tests.support.world import example_in, opening, play_turn, text_of, words_of


@pytest.mark.slow
def test_a_whole_game_is_played_from_the_mails_alone(world, ana):
    world.player("ben", by_mail=True)
    game_id = ana.create(invite=["ben"], starter=2).id
    ana.join(game_id)
    world.wait(10 * SECOND)
    programs = cycle(PROGRAMS)
    forms = cycle([{}, {"html": True}, {"html_only": True}, {"below": True}, {"charset": "cp1252"}])
    threads, results = {"ana": [], "ben": []}, {}

    for name in ["ben", "ana"] * 50:
        letters = world.letters(name)
        threads[name] += letters
        for letter in letters:
            assert not opening(letter).startswith("Nothing was changed")
            if opening(letter).startswith("The game is over"):
                results[name] = letter
            else:
                typed = example_in(letter).capitalize() + "."
                world.reply(letter, typed, program=next(programs), **next(forms))
        if not letters and len(threads["ana"]) < 2:
            world.wait(10 * SECOND)

    result = ana.get(game_id).result
    assert result.ending == ENDING_SCORED
    assert len(results) == 2
    totals = f"ana {result.players[0].total}, ben {result.players[1].total}."
    assert all(opening(letter).endswith(totals) for letter in results.values())
    # 17 turns of two mails each, an invitation and two results.
    assert len(threads["ana"]) + len(threads["ben"]) == 17 * 2 + 3
    for first, *others in threads.values():
        assert all(letter["References"].split()[0] == first["Message-ID"] for letter in others)
        assert {letter["Subject"] for letter in others} == {first["Subject"]}


def test_the_answer_to_a_draw_shows_the_card_and_asks_for_the_rest(world, ana, ben):
    game_id = world.game(ana, ben)
    world.reply(world.letter("ana"), "draw deck")
    game, answer = ana.get(game_id), world.letter("ana")
    drawn = words.card(game.recent_events[-1].drew.card)
    assert game.turn.step == STEP_SECOND_DRAW
    assert opening(answer) == f"You drew {drawn}. Your turn isn't over yet."
    assert "Reply with your second draw" in text_of(answer)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("draw deck, draw pile 2", "Pile 2 is empty. You can draw from the deck."),
        ("Nehme zwei Karten", '"Nehme" wasn\'t understood'),
        ("", "Write above the quoted mail"),
        ("You should resign", 'write "resign" and nothing else'),
        ("vacation", '"vacation 7"'),
        ("claim", "isn't an opponent's turn"),
    ],
)
def test_a_mistake_changes_nothing_and_is_explained(world, ana, ben, typed, advice):
    game_id = world.game(ana, ben)
    before = ana.get(game_id)
    world.reply(world.letter("ana"), typed)
    answer = world.letter("ana")
    assert opening(answer).startswith("Nothing was changed.")
    assert advice in opening(answer)
    assert ana.get(game_id) == before
    world.reply(answer, example_in(answer))
    assert ana.get(game_id).turn.step == STEP_PLANT


def test_a_move_is_played_among_chat_and_a_long_footer_and_neither_is_passed_on(world, ana, ben):
    game_id = world.game(ana, ben)
    footer = "This message is confidential, and not for anyone but its recipient.\n" * 60
    world.reply(world.letter("ana"), f"Hi!\n\nTwo from the deck, please.\nLovely day.\n\n{footer}")
    world.reply(world.letter("ana"), f"Yes\n\n{footer}")
    assert ana.get(game_id).turn.step == STEP_PLANT
    assert list(ben.chat.messages(game_id)) == []


def test_a_duplicate_or_late_mail_plays_nothing(world, ana, ben):
    game_id = world.game(ana, ben)
    turn = world.letter("ana")
    raw = world.reply(turn, "draw deck")
    world.letter("ana")
    world.restart()
    world.mail.deliver(raw)
    world.wait(MINUTE)
    assert world.letters("ana") == []
    world.reply(turn, "draw deck")
    assert "You answered an older mail" in opening(world.letter("ana"))
    world.reply(turn, "resign")
    world.reply(world.letter("ana"), "yes")
    assert "You answered an older mail" in opening(world.letter("ana"))
    assert ana.get(game_id).turn.step == STEP_SECOND_DRAW


def test_only_the_secret_counts_and_only_the_seats_address_is_answered(world, ana, ben):
    game_id = world.game(ana, ben)
    turn, before = world.letter("ana"), ana.get(game_id)
    token = re.search(r"\+(\w+)@", turn["Reply-To"])[1]
    other_seat, other_secret = f"{token[:12]}2{token[13:]}", f"{token[:21]}{'0' * 16}{token[37:]}"
    for local in (f"play+{other_seat}", f"play+{other_secret}"):
        world.reply(turn, "draw deck", to=f"{local}@arboretum.test")
    assert ana.get(game_id) == before
    assert world.letters("ana") == []

    world.reply(turn, "draw deck", sender="work@example.org", headers={"Reply-To": "x@example.org"})
    answer = world.letter("ana")
    assert opening(answer).startswith("You drew")
    assert world.mail.received[-1] is answer
    for header in ("Message-ID", "References", "In-Reply-To"):
        assert token[21:37] not in f"{turn[header]} {answer[header]}"


def test_what_a_mail_says_is_read_only_once_its_secret_is_checked(world, ana, ben, monkeypatch):
    world.game(ana, ben)
    turn, pages = world.letter("ana"), []
    monkeypatch.setattr(bodies, "page_text", lambda page: pages.append(page) or "draw deck")
    forged = turn["Reply-To"].replace("@", "0@")
    for to in (forged, "play@arboretum.test"):
        world.reply(turn, f"draw deck {forged}", to=to, html_only=True)
    world.reply(turn, "draw deck", html_only=True, headers={"Auto-Submitted": "auto-replied"})
    assert pages == []
    world.reply(turn, "draw deck", html_only=True)
    assert len(pages) == 1


def test_machines_are_never_answered(world, ana, ben):
    game_id = world.game(ana, ben)
    turn, before = world.letter("ana"), ana.get(game_id)
    world.reply(turn, "draw deck", headers={"Auto-Submitted": "auto-replied"})
    world.reply(turn, "No such user", sender="MAILER-DAEMON@example.org")
    assert ana.get(game_id) == before
    assert world.letters("ana") == []


def test_an_exchange_with_an_unmarked_machine_ends_and_a_move_still_counts(
    world, ana, ben, monkeypatch
):
    monkeypatch.setitem(QUOTAS, "mail", QUOTAS["mail"]._replace(most=3))
    world.game(ana, ben)
    letters = [world.letter("ana")]
    for typed in ("I am away until Monday", "Help desk: we have your ticket") * 3:
        world.reply(letters[-1], typed)
        letters += world.letters("ana")
    assert len(letters) == 1 + 3 + 1
    assert "no more will be answered" in opening(letters[-1])
    world.reply(letters[-1], "draw deck")
    assert opening(world.letter("ana")).startswith("You drew")


@pytest.mark.parametrize(("kind", "says"), [("image/jpeg", "You drew"), ("text/csv", "too large")])
def test_a_large_mail_is_played_whole_or_refused(world, ana, ben, kind, says):
    world.game(ana, ben)
    reply = message_from_bytes(write_reply(world.letter("ana"), "draw deck"), policy=policy.SMTP)
    reply.add_attachment(bytes(400_000), *kind.split("/"), filename="large")
    world.mail.deliver(reply.as_bytes())
    world.wait(MINUTE)
    assert says in opening(world.letter("ana"))


def test_an_invitation_is_accepted_or_declined_and_a_game_resigned(world, ana, ben):
    def invited():
        game_id = ben.join(ben.create(invite=["ana"], starter=1).id).id
        world.wait(10 * SECOND)
        return game_id, world.letter("ana")

    game_id, invitation = invited()
    assert opening(invitation) == "ben invites you to a game of Arboretum."
    world.reply(invitation, "Decline.")
    assert ben.get(game_id).result.ending == ENDING_CANCELLED
    assert "cancelled" in opening(world.letter("ana"))

    game_id, invitation = invited()
    world.reply(invitation, "Accept!")
    assert ben.get(game_id).status == STATUS_RUNNING
    world.reply(world.letter("ana"), "I resign")
    world.reply(world.letter("ana"), "yes")
    game = ben.get(game_id)
    assert (game.status, game.result.ending) == (STATUS_ENDED, ENDING_FORFEITED)
    assert opening(world.letter("ana")) == "The game is over: ben won by forfeit. You resigned."


def test_between_turns_the_last_mail_still_asks_for_the_table_or_a_vacation(world, ana, ben):
    game_id = world.game(ana, ben)
    last = world.letter("ana")
    play_turn(ana, game_id)
    world.reply(last, "table")
    assert "The game waits for ben." in text_of(world.letter("ana"))
    world.reply(last, "vacation 31")
    world.reply(world.letter("ana"), "yes")
    assert re.search("Nothing was changed.*30 days of vacation left", words_of(world.letter("ana")))
    world.reply(last, "Vacation 1 week")
    world.reply(world.letter("ana"), "yes")
    assert "until Monday 8 March" in opening(world.letter("ana"))
    assert abs(ana.account().away_until.ToMilliseconds() - world.now - 7 * DAY) < MINUTE

    play_turn(ben, game_id)
    play_turn(ana, game_id)
    ana.accounts.vacation(7)
    world.reply(last, "vacation off")
    assert "older mail" in opening(world.letter("ana"))
    assert ana.account().HasField("away_until")


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("give 1w", 168),
        ("give 1d 12h", 36),
        ("Give 1.5 days.", 36),
        ("Thanks\n-- \ngive 1d 1h", 25),
    ],
)
def test_a_late_opponent_is_given_the_time_that_was_typed(world, ana, ben, typed, hours):
    game_id = world.game(ben, ana, clock=timedelta(hours=1))
    world.wait(61 * MINUTE)
    world.reply(world.letter("ana"), typed)
    assert opening(world.letter("ana")) == "You have given your opponent more time."
    assert ana.get(game_id).deadline.time.ToMilliseconds() == world.now + hours * 60 * MINUTE
