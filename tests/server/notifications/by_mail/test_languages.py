"""Each letter, push and post is in its reader's language."""

import re
from datetime import date
from urllib.parse import unquote

import pytest

from arboretum.text.language import ENGLISH, speaking
from arboretum_client import sdk
from arboretum_server import languages
from arboretum_server.notation.replies import Context, understand
from arboretum_server.notifications import recalled
from arboretum_server.notifications.mail.answering.commands import clears_notes
from arboretum_server.notifications.mail.answering.new_games import read_new_game
from arboretum_server.notifications.mail.reading.pages import page_text
from arboretum_server.notifications.mail.writing.instructions import example
from arboretum_server.policy import MINUTE, SECOND
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.sight import see
from tests.server.notifications.mail.samples import GAMES
from tests.support import pseudo
from tests.support.letters import send_everything
from tests.support.mail import CZECH_PROGRAMS, NO_SUCH_USER, write_bounce
from tests.support.service import refused
from tests.support.world import example_in, opening, play_turn, text_of, words_of
from tools import messages

DORA = "dora@example.org"
CZECH = languages.stored("cs")
TODAY = date(2027, 3, 1)


def invite(host, address=DORA, **setup):
    return host.join(host.create(invite=[address], **{"starter": 2} | setup).id).id


def device(world, name, language):
    return sdk.Client(world.service.address, world.service.tokens[name], language=language)


def english_in(text):
    """Not links, addresses, commands, ids or names."""
    text = re.sub(
        r"(https?|mailto):\S+|\S+@\S+|arboretum (confirm|login) .*", " ", pseudo.unmarked(text)
    )
    text = re.sub(r"\([0-9a-z]{12}\)|Arboretum [0-9a-z]{12}", " ", text)
    return set(re.findall(r"[^\W\d_]{2,}", text)) - {"Arboretum", "ana", "ben", "casino"}


def test_nothing_that_is_sent_has_unmarked_text(world):
    with pseudo.offered():
        letters, pushes, posts = send_everything(world, pseudo.CODE)
    found = {}
    for about, letter in letters.items():
        page = letter.get_body(["html"]).get_content()
        assert letter["Content-Language"] == pseudo.CODE, about
        assert f'<html lang="{pseudo.CODE}">' in page
        texts = [letter["Subject"], text_of(letter), page_text(page.replace("display:none", ""))]
        offers = "For this invitation in English.*|Chcete tuto pozvánku v češtině.*"
        found[about] = english_in(re.sub(offers, "", "\n".join(texts)))
    found["pushes"] = english_in("\n".join(each["text"] for each in pushes))
    found["posts"] = english_in("\n".join(each["data"]["text"] for each in posts))
    assert {about: left for about, left in found.items() if left} == {}
    kinds = {"invitation", "turn", "reminder", "overdue", "result"}
    assert {each["kind"] for each in pushes} == kinds
    assert {each["type"] for each in posts} == {
        "account.vacation_ended",
        *(f"game.{kind}" for kind in kinds),
    }


def test_two_players_of_one_game_each_get_their_own_language(world, ana):
    ben = world.player("ben", by_mail=True)
    ben.accounts.update(language="cs")
    game_id = world.game(ana, ben)
    hers = world.letter("ana")
    play_turn(ana, game_id)
    world.wait(10 * SECOND)
    his = world.letter("ben")
    assert opening(hers) == "It is your turn against ben."
    assert opening(his) == "Jste na tahu. Proti vám hraje ana."
    assert re.search(r"\b[A-Z]=\w", words_of(his))
    assert "=" not in words_of(hers)
    world.mail.reply(his, "draw pile 3")
    world.reply(hers, "draw deck")
    assert opening(world.letter("ben")).startswith("Nic se nezměnilo.")
    assert opening(world.letter("ana")).startswith("Nothing was changed.")


def test_a_guest_gets_the_language_that_is_chosen_or_else_the_inviters(world, ana):
    with refused("INVALID_REQUEST", "isn't a language that this server speaks"):
        invite(ana, guest_language="klingon")
    czech = device(world, "ana", "cs")
    for host, chosen, got in [(ana, "Čeština", "cs"), (czech, "en", "en"), (czech, "", "cs")]:
        invite(host, address := f"{got}{len(chosen)}@example.org", guest_language=chosen)
        assert world.letter(address)["Content-Language"] == got


def test_an_address_with_an_account_gets_that_accounts_language(world, ana):
    world.player("cam", by_mail=True).accounts.update(language="cs")
    invite(ana, "cam@example.org", guest_language="en")
    world.reply(invitation := world.letter("cam"), "help")
    assert opening(invitation) == "ana vás zve ke hře Arboretum."
    assert opening(world.letter("cam")) == "Místo na vás čeká."


def test_a_guest_changes_language_as_the_invitation_says_and_keeps_it(world, ana):
    invite(ana)
    english = world.letter(DORA)
    world.reply(english, re.search("Odpovězte „(.*)“", text_of(english))[1])
    czech = world.letter(DORA)
    assert "ana vás zve ke hře Arboretum." in text_of(czech)
    assert english["Message-ID"] in czech["References"]
    world.reply(czech, re.search('in English, reply "(.*)"', text_of(czech))[1])
    assert opening(world.letter(DORA)) == "Your seat is waiting."
    world.reply(english, "language klingon")
    assert "isn't a language that this server speaks" in opening(world.letter(DORA))
    world.reply(english, "language cs")
    world.letter(DORA)
    world.reply(english, "yes")
    world.wait(10 * SECOND)
    assert opening(world.letter(DORA)) == "Jste na tahu. Proti vám hraje ana."


def test_a_player_changes_language_by_mail_once_that_is_confirmed(world, ana, ben):
    world.game(ana, ben)
    world.reply(world.letter("ana"), "jazyk čeština")
    question = world.letter("ana")
    assert (opening(question), ana.account().language) == ("Máme vám odteď psát česky?", "")
    button = re.search(r"mailto:(\S+)\?subject=\S+&body=(\S+)", text_of(question))
    world.reply(question, unquote(button[2]), to=unquote(button[1]))
    games = world.letter("ana")
    assert (opening(games), ana.account().language) == ("Odteď vám píšeme česky.", "cs")
    world.reply(games, "jazyk angličtina")
    assert opening(world.letter("ana")) == "Your language is now English."


@pytest.mark.parametrize(
    ("text", "sender", "name"),
    [
        ("yes, call me Jiří Novák", DORA, "Jiří-Novák"),
        ("ano, jméno Šárka", f"Dora Silva <{DORA}>", "Šárka"),
        ("yes", f"Šárka Nová <{DORA}>", r"\w+-\d+"),  # A real name is shown only if asked.
    ],
)
def test_a_guests_name_is_taken_as_the_page_takes_it(world, ana, text, sender, name):
    game_id = invite(ana)
    world.reply(world.letter(DORA), text, sender=sender)
    assert re.fullmatch(name, ana.get(game_id).seats[1].player.name)


def test_a_new_name_may_have_a_space(world, ana, ben):
    world.game(ana, ben)
    world.reply(world.letter("ana"), "name Ana Silva")
    question = world.letter("ana")
    assert opening(question) == 'Change your name to "Ana-Silva"?'
    world.reply(question, "yes")
    assert ana.account().name == "Ana-Silva"


def test_a_code_is_in_the_accounts_language_or_else_in_the_devices(world, ana):
    czech = sdk.Client(world.service.address, language="cs")
    for chosen, subject in [("", "Arboretum: váš kód"), ("en", "Your Arboretum code")]:
        ana.accounts.update(language=chosen)
        czech.accounts.send_login_code("ana")
        assert world.letter("ana")["Subject"] == subject


def test_notices_follow_the_device_that_said_where_they_go(world, ana, ben, hooks):
    device(world, "ana", "cs").notices.set_webhook(hooks.url)
    world.game(ana, ben)
    assert opening(world.letter("ana")) == "Jste na tahu. Proti vám hraje ben."


def test_a_failure_is_worded_for_whoever_reads_it(world, ana, ben, caplog):
    ana.accounts.update(language="cs")
    world.mail.refuse["ana@example.org"] = NO_SUCH_USER
    world.game(ana, ben)
    english = f"The mail server refused the address: {NO_SUCH_USER}"
    assert ana.notices.get().mail_failure == f"Poštovní server adresu odmítl: {NO_SUCH_USER}"
    assert english in caplog.text
    ana.accounts.update(language="en")
    assert ana.notices.get().mail_failure == english == recalled(english)


def test_a_bounce_with_no_reason_is_worded_for_whoever_reads_it(world, ana, ben):
    world.game(ana, ben)
    # Nor is the returned letter, which shows her cards, taken for the reason.
    bounce = write_bounce(world.letter("ana"), "", "")
    world.deliver(re.sub(rb"Here is what.*\n", b"", bounce))
    reasons = [device(world, "ana", code).notices.get().mail_bounce.reason for code in ("cs", "en")]
    assert reasons == ["důvod nebyl uveden", "no reason was given"]


def test_notes_are_cleared_in_any_language():
    for language in (ENGLISH, CZECH):
        for text in ("note clear", "poznámka smazat"):
            assert meaning(text, language) == ("note", True, True)
    assert not clears_notes("smazat duby")


def test_a_new_game_finds_a_name_that_is_typed_with_a_space(world, ana, ben):
    world.player("Eva-Silva")
    world.game(ana, ben)
    turn = world.letter("ana")

    def answer(text, letter=turn):
        world.reply(letter, text)
        return world.letter("ana")

    question = answer("new ben Eva Silva 3 days")
    assert opening(question) == "Start a game against ben and Eva-Silva, with 3 days a turn?"
    assert 'Nobody called "Eve"' in opening(answer("new Eve Silva"))
    for name in ("Eva", "Silva"):
        world.player(name)
    assert 'as "Eva-Silva" or as "Eva, Silva".' in opening(answer("nová hra Eva Silva"))
    assert opening(answer("new Eva and Silva")) == "Start a game against Eva and Silva?"
    assert "kept for Eva-Silva" in text_of(answer("yes", question))


def meaning(text, language):
    """What the reader makes of it, without the words that are only an example."""
    with speaking(language):
        try:
            reading = understand(text, Context(TODAY, invited=True))
        except Refusal:
            return None
        asked = reading.choices[0]
        if asked.verb == "note":
            return asked.verb, clears_notes(asked.text), reading.sure
    if asked.verb == "new" and asked.text:
        return read_new_game(asked.text), reading.sure
    free = asked.verb in ("say", "zone", "language")
    return asked._replace(text="" if free else asked.text), reading.sure


def test_each_reply_that_czech_letters_teach_means_what_the_english_one_does():
    pairs = []
    for each in messages.read(messages.FOLDER / "cs.po"):
        if each.id and any("notifications/" in path for path, _ in each.locations):
            if each.context == "reply":
                pairs.append((each.id, each.string))
            elif not each.pluralizable:
                quoted = re.findall('"(.*?)"', each.id), re.findall("„(.*?)“", each.string)
                pairs += zip(*quoted, strict=True)
    taught = {pair: meaning(pair[0], ENGLISH) for pair in pairs if "{" not in pair[0]}
    taught = {pair: meant for pair, meant in taught.items() if meant}
    assert len(taught) > 30
    assert {pair: meaning(pair[1], CZECH) for pair in taught} == taught


def test_a_czech_example_is_the_move_that_the_english_one_is():
    for game in [game for game in GAMES if game.turn][::3]:
        view = see(game, game.turn.seat)
        move = ", ".join(example(view))
        with speaking(CZECH):
            for between in ("\n", ", "):
                typed = between.join(example(view))
                reading = understand(typed, Context(TODAY, view=view, may_move=True))
                assert reading.choices[0].move == move, typed
                # D may be a dub, and J a javor.
                assert reading.sure or len(reading.choices) > 1, typed


@pytest.mark.slow
def test_a_guest_plays_a_whole_game_in_czech(world, ana):
    game_id = invite(ana, guest_language="cs", seed="lípa")
    world.reply(world.letter(DORA), "Ano, jméno Šárka", program="seznam")
    world.wait(10 * SECOND)
    for number in range(200):
        if ana.get(game_id).legal_actions:
            play_turn(ana, game_id)
            world.wait(MINUTE)
        letter = world.letter(DORA)
        assert letter["Content-Language"] == "cs"
        assert not opening(letter).startswith("Nic se nezměnilo"), text_of(letter)
        if ana.get(game_id).HasField("result"):
            break
        text = "1" if opening(letter) == "Který tah máte na mysli?" else example_in(letter)
        world.reply(letter, text, program=CZECH_PROGRAMS[number % 4], html=number % 3 == 0)
    assert opening(letter).startswith("Hra skončila: ")
    assert "Šárka: celkem" in text_of(letter)
