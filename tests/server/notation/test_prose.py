"""What is wholly understood is played at once, and the best reading of the rest takes a "yes"."""

import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arboretum_server.notation.replies import LONGEST_REPLY, MailCommand, understand
from tests.server.notation.mailed import ASKED, AT_ONCE, NOTHING, context, outcome

DRAWS = "draw pile 1, draw deck"
DREW = "draw pile 2, draw pile 1"
REST = "plant O5 at -1,0, discard J1"
CHAT = {"chat": True, "may_move": False}
FOOTER = (
    "This message is confidential. If you are not the intended recipient, do not use it, and "
    "discard all copies. Please ignore this email if it reached you by mistake.\n"
)


def sections(file):
    found = {}
    for line in Path(__file__).with_name(file).read_text("utf-8").splitlines():
        if line.startswith("["):
            texts = found.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            texts.append(line.replace("\\n", "\n"))
    return found


ENGLISH, CZECH = sections("replies.txt"), sections("czech.txt")


@pytest.mark.parametrize("heading", ENGLISH)
def test_everyday_replies(heading):
    check(heading, ENGLISH[heading])


@pytest.mark.parametrize("heading", CZECH)
def test_everyday_czech_replies(heading):
    check(heading, CZECH[heading], language="cs", sender=["ana", "Ana Nováková"])


@pytest.mark.slow
def test_the_accounts_language_makes_no_reply_play_another_move():
    for language, headings in (("cs", ENGLISH), ("en", CZECH)):
        for heading, texts in headings.items():
            stage, how, *reading = heading.split(" | ")
            for text in texts:
                got = outcome(text, stage, language)
                meant = how != "held" and reading in ([], list(got.readings))
                assert got.how != AT_ONCE or meant, text


def check(heading, texts, **changes):
    stage, how, *reading = heading.split(" | ")
    hows = {"any": (AT_ONCE, ASKED), "held": (ASKED, NOTHING)}.get(how, (how,))
    outcomes = {text: outcome(text, stage, **changes) for text in texts}
    assert {
        text: got
        for text, got in outcomes.items()
        if got.how not in hows or (reading and got.readings[0] != reading[0])
    } == {}


@given(st.text(st.characters(categories=["Ll", "Lu", "Lo"]), min_size=1, max_size=6), st.data())
def test_a_strange_word_anywhere_keeps_a_move_from_being_played_at_once(letters, data):
    words = ["Hi", "Ben,", "\n", "draw", "deck,", "draw", "pile", "1.", "\n", "Thanks", "\n"]
    words.insert(data.draw(st.integers(0, len(words))), f"qz{letters}")
    assert outcome(" ".join(words)).how != AT_ONCE


def test_readings_that_fit_equally_are_all_offered():
    assert outcome("draw 2")[:2] == (ASKED, ("draw deck, draw deck", "draw pile 2"))
    assert outcome("plant the oak left of M5, discard J1", "drawn")[:2] == (
        ASKED,
        (REST, "plant O7 at -1,0, discard J1"),
    )


@pytest.mark.parametrize(
    ("typed", "how", "said"),
    [
        ("draw dekc", ASKED, "dekc"),
        ("draw deck. Ne, počkej", ASKED, "Ne"),
        ("Nehme zwei Karten", NOTHING, '"Nehme" wasn\'t understood. To move, write'),
        ("Stop! I need to think", NOTHING, 'write "stop" and nothing else'),
        ("You should resign", NOTHING, 'write "resign" and nothing else'),
        ("I'm on holiday", NOTHING, '"vacation 7"'),
        ("draw pile 3 please", NOTHING, "There is no pile 3"),
        ("yes", NOTHING, "Nothing waits"),
        ("Sent from my iPhone", NOTHING, "no text of your own"),
        (f"draw deck\n{'x' * LONGEST_REPLY}", NOTHING, "too long"),
    ],
    ids=range(10),
)
def test_the_answer_can_name_what_was_not_understood(typed, how, said):
    got = outcome(typed)
    assert (got.how, said in got.remark) == (how, True)


@pytest.mark.parametrize(
    ("typed", "how", "reading"),
    [
        ("Yes, that's right. Thanks!\nAna", AT_ONCE, "accept"),
        ("ok", AT_ONCE, "accept"),
        ("no", AT_ONCE, "decline"),
        ("1", AT_ONCE, "accept 1"),
        ("yes, ale počkej", ASKED, "accept"),
        ("Yes?", ASKED, "accept"),
        ("Yes but discard J2", ASKED, "plant O5 at -1,0, discard J2"),
        ("No, on the right", ASKED, "plant O5 at 1,0, discard J1"),
        ("plant M6 at 1,0, discard J2", AT_ONCE, "plant M6 at 1,0, discard J2"),
    ],
)
def test_the_answer_to_a_question(typed, how, reading):
    offered = [MailCommand("move", move=REST)]
    assert outcome(typed, "drawn", offered=offered)[:2] == (how, (reading,))


@pytest.mark.parametrize("typed", ["2", "The second one, please", "yes, number 2"])
def test_a_numbered_reading_is_chosen(typed):
    offered = [MailCommand("move", move=move) for move in ("draw deck", "draw pile 1")]
    assert outcome(typed, offered=offered)[:2] == (AT_ONCE, ("accept 2",))


def test_a_closing_that_was_confirmed_is_harmless_but_a_postscript_is_no_closing():
    signed = f"{DRAWS}\n\nAna\nKeeper of bees, not of secrets"
    known = understand(f"{signed}\n\nPS not yet", context()).closing
    assert outcome(signed).how == ASKED
    assert outcome(signed, confirmed=known).how == AT_ONCE
    assert outcome(f"{signed}\n\nPS not yet", confirmed=known).how == ASKED
    assert understand(f"{DRAWS}\n\nLet me know before I send it.", context()).closing == []


COMMANDS = {
    "Hi Ben,\n\nI can't win this, so I resign. Good game!\n\nAna": "resign",
    "-- \nAna\n\nresign": "resign",
    "claim\n-- \nNo. 5 High Street\nNot for distribution": "claim",
    "Yes please!": "accept",
    "Yes! How do I play?": "accept",
    "What do I do now?": "help",
    "Sure, why not?": "accept",
    "Hello Ben! Count me in. How do I play?": "accept",
    "ok, call me Dora": "accept Dora",
    "I'm in. My name is Dora.\n\nSent from my iPhone": "accept Dora",
    "No thanks, maybe next time": "decline",
    "no": "decline",
    "I resign. Rematch?": "resign",
    "Thanks!\nDecline": "decline",
    "STOP": "unsubscribe",
    "Help\n\nVon meinem iPhone gesendet": "help",
    "What are the rules?": "rules",
    "Hi, show me the table please. Thanks, Ana": "table",
    "my games": "games",
    "list": "games",
    "Good game! Rematch?": "rematch",
    "play again": "rematch",
    "new": "new",
    "New game with Ben": "new with Ben",
    "play bot easy\nThanks": "new bot easy",
    "new dora@example.org clock 3d": "new dora@example.org clock 3d",
    "name Dora_2": "name Dora_2",
    "Hi,\nsay Don't resign, Ben!\nDraw pile 2?\n\nAna": "say Don't resign, Ben! Draw pile 2?",
    "Say: hello\nSent from my iPhone": "say hello",
    "note keep O7, discard J1": "note keep O7, discard J1",
    "note": "note",
    "Put me on vacation for 3 days, I'm off to Rome": "vacation 3",
    "Give Ben another day": "give 86400000",
    f"{DREW}\nplay O5 at -1,0": f"{DREW}, plant O5 at -1,0",
    "ok draw ben": "draw pile 1",
}


@pytest.mark.parametrize(("typed", "command"), COMMANDS.items())
def test_a_command_is_found_among_other_words(typed, command):
    assert outcome(typed, invited=True).readings == (command,)


@pytest.mark.parametrize(
    ("typed", "how"),
    [
        ("Nice one! Lunch on Friday?", AT_ONCE),
        ("That W7 was clever", AT_ONCE),
        ("I'm stuck with the O7", ASKED),
        ("Keeping my seven of oaks", ASKED),
        ("I guess I'll be taking two from the deck", ASKED),
        ("plnt the big one at 1,0 and ditch a jacaranda", ASKED),
        ("Ring me on 020 7946 0123", ASKED),
    ],
)
def test_chat_that_may_give_something_away_takes_a_yes(typed, how):
    assert outcome(typed, **CHAT)[:2] == outcome(f"say {typed}")[:2] == (how, (f"say {typed}",))


def test_only_what_follows_say_is_a_message():
    def messages(text):
        return [each.text for each in understand(text, context()).choices]

    assert messages(f"{DRAWS}\nNice one, you rascal!") == [""]
    assert (
        messages(f"{DRAWS}\nsay Nice one!") == messages(f"say Nice one!\n{DRAWS}") == ["Nice one!"]
    )


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "\n\nAnnie",
        "\nSee you,\nAnnie",
        "\n\nKind regards\nBea Costa\nHead of sales | 555 0100",
        "\n-- \nsome motto",
        " Sent from my phone",
        "\n\nOdoslané z iPhonu",
        f"\n\n{FOOTER}",
    ],
)
def test_chat_is_the_senders_own_words(ending):
    said = outcome(f"Hi Ben,\n\nGood luck!\nI won't resign.{ending}", **CHAT)
    assert said[:2] == (AT_ONCE, ("say Hi Ben, Good luck! I won't resign.",))


RUNS = ["a", " ", "1", "1,", "~a", "a@", "a.", "\n", "a,\n", "draw ", "draw deck ", "deck, ", "ok "]
RUNS += ["the ", "if ", "not ", "resign, ", "give 1 ", "O5 at ", "call me ", "A\n", "thanks ", "x"]
RUNS += ["a\u0336", "the\n", "give 1d. ", "yes, ", "ps ", "would ", "go " * 10 + "z draw deck, "]
RUNS += ["beru ", "díky za ", "ano jsem ", "od 1. ", "D7 J6 V3 beru ", "ahoj a ", "zpráva ", "ne, "]


@pytest.mark.slow
@pytest.mark.parametrize("run", RUNS)
def test_the_longest_reply_is_read_quickly(run):
    start = time.process_time()
    outcome("draw deck " + run * ((LONGEST_REPLY - 20) // len(run)) + "z")
    assert time.process_time() - start < 3


TEXTS = [text for texts in (*ENGLISH.values(), *CZECH.values()) for text in texts]
WORDS = sorted({word for text in TEXTS for word in text.split(" ")})


@given(
    st.lists(st.sampled_from(WORDS) | st.text(max_size=3)),
    st.sampled_from(["start", "draw deck", "drawn"]),
    st.sampled_from(["en", "cs"]),
    st.sampled_from([{}, CHAT, {"view": None}, {"offered": [MailCommand("move", move=REST)]}]),
)
def test_any_text_is_read_or_refused(words, stage, language, changes):
    assert outcome(" ".join(words), stage, language, **changes)
