"""Replies in Czech, and what a word comes to that English has too."""

import pytest

from arboretum.text.language import speaking
from arboretum_server.languages import offered
from arboretum_server.notation.replies import MailCommand, understand
from tests.server.notation.mailed import ASKED, AT_ONCE, NOTHING, context, outcome, written

DAY = 86_400_000
COMMANDS = {
    "ano": "accept",
    "Jo, ráda si zahraju!": "accept",
    "No jasně!": "accept",
    "ne": "decline",
    "Ne, díky, možná příště.": "decline",
    "hry": "games",
    "stůl": "table",
    "pomoc": "help",
    "pravidla": "rules",
    "stop": "unsubscribe",
    "vrátit tah": "undo",
    "hrát dál": "play on",
    "opustit ligu": "leave",
    "uplatnit": "claim",
    "odveta": "rematch",
    "dovolená 7": "vacation 7",
    "Dovolená na týden, prosím.": "vacation 7",
    "dovolená čtrnáct dní": "vacation 14",
    "dovolená 7 od 14. 8.": "vacation 7 2027-08-14",
    "dovolená 7 od 04.08.2028": "vacation 7 2028-08-04",
    "dovolená 5 dní od 3. března": "vacation 5 2027-03-03",
    "dovolená 5 od 3. dubna": "vacation 5 2027-04-03",
    "dovolená 3 od pondělí": "vacation 3 2027-01-04",
    "dovolená konec": "vacation 0",
    "přidat 2 dny": f"give {2 * DAY}",
    "přidej Benovi den": f"give {DAY}",
    "přidat 1,5 dne": f"give {DAY * 3 // 2}",
    "přidat 12 hodin": f"give {DAY // 2}",
    "vzkaz Pěkný tah!": "say Pěkný tah!",
    "Vzkaz pro Bena: „Ahoj“": "say Ahoj",
    "poznámka držet duby": "note držet duby",
    "jméno Jan Novák": "name Jan Novák",
    "ano, jsem Jan Novák": "accept Jan Novák",
    "Ano, jmenuji se Šárka. Díky": "accept Šárka",
    "Ano, jsem pro": "accept",
    "yes, call me Ana Silva": "accept Ana Silva",
    "Yes, I'm Ana Maria Silva": "accept Ana Maria Silva",
    "blokovat dora": "block dora",
    "blokovat Bena": "block ben",
    "odblokovat dora": "unblock dora",
    "nová hra Dora": "new Dora",
    "nová hra s Benem 3 dny": "new with ben 3 days",
    "nová hra proti těžkému botovi": "new with hard bot",
    "pásmo Praha": "zone Europe/Prague",
    "časové pásmo Asia/Tokyo": "zone Asia/Tokyo",
    "jazyk angličtina": "language en",
    "jazyk čeština": "language cs",
    "language cs": "language cs",
    "language Klingon": "language Klingon",
    "česky": "language cs",
    "Čeština": "language cs",
    "anglicky prosím": "language en",
    "english": "language en",
    "in Czech please": "language cs",
}


@pytest.mark.parametrize("language", ["cs", "en"])
def test_commands_are_read_at_once_whatever_the_accounts_language(language):
    with speaking(offered()[language]):
        read = {typed: understand(typed, context(invited=True)) for typed in COMMANDS}
    assert {typed: (written(each.choices[0]), each.sure) for typed, each in read.items()} == {
        typed: (command, True) for typed, command in COMMANDS.items()
    }


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("vzdávám", "resign"),
        ("zrusit hru", "call off"),
        ("Jsem pryč do pátku", "vacation 7"),
        ("dovolena do 14. 1.", "vacation 13"),
        ("dovolená od 14. 8. do 20. 8.", "vacation 6 2027-08-14"),
    ],
)
def test_commands_that_take_a_yes(typed, command):
    assert outcome(typed, language="cs")[:2] == (ASKED, (command,))


@pytest.mark.parametrize("typed", ["no", "No.", "no thanks", "No, nevím", "no, díky", "já", "si"])
def test_a_czech_no_never_answers_at_once(typed):
    assert outcome(typed, language="cs", invited=True).how != AT_ONCE


def test_a_reply_with_signs_of_czech_is_a_czechs():
    assert outcome("no", invited=True)[:2] == (AT_ONCE, ("decline",))
    assert outcome("no\n\nOdesláno z iPhonu", invited=True).how != AT_ONCE
    assert outcome("Thanks Jo", invited=True).how != AT_ONCE


def test_a_word_of_both_languages_is_read_as_its_line_is():
    move = ("plant O5 at 0,1, discard J1",)
    assert outcome("dej ten dub 5 pod M5 a J1 do koše", "drawn")[:2] == (AT_ONCE, move)
    assert outcome("vacation ten days", language="cs").readings == ("vacation 10",)
    assert outcome("list", language="cs").how == AT_ONCE


def test_a_form_of_one_name_that_is_another_takes_a_yes():
    names = {"seat_names": ["Jan", "Jana"], "sender": ["Jana"], "language": "cs"}
    assert outcome("beru od Jana", **names).how == ASKED
    assert outcome("beru z Janiny hromádky", **names)[:2] == (AT_ONCE, ("draw pile 2",))


BOTH = "draw pile 1, draw deck"
"""After it she holds D7 and O7."""


def test_a_letter_that_fits_two_cards_is_asked_about_once():
    typed, choices = "plant M6 at 1,0, discard D7", ("discard D7", "discard O7")
    choices = tuple(f"plant M6 at 1,0, {each}" for each in choices)
    assert outcome(typed, BOTH)[:2] == (AT_ONCE, choices[:1])
    assert outcome(typed, BOTH, language="cs")[:2] == (ASKED, choices)
    assert outcome("zasaď M6 na 1,0 a zahoď d7", BOTH)[:2] == (ASKED, choices)
    asked = {"language": "cs", "offered": [MailCommand("move", move=each) for each in choices]}
    assert outcome(typed, BOTH, **asked)[:2] == (AT_ONCE, choices[:1])
    assert outcome("2", BOTH, **asked)[:2] == (AT_ONCE, ("accept 2",))
    assert outcome("M6 na 1,0, zahoď dřín 7", BOTH, language="cs")[:2] == (AT_ONCE, choices[:1])


def test_a_card_that_could_not_be_used_so_is_no_reason_to_ask():
    assert outcome("draw D7, draw deck", language="cs")[:2] == (AT_ONCE, (BOTH,))


def test_a_czech_initial_is_a_guess_and_only_for_a_czech():
    typed = "plant V3 at 1,0, discard J6"
    assert outcome(typed, "drawn", language="cs")[:2] == (ASKED, ("plant W3 at 1,0, discard M6",))
    assert outcome(typed, "drawn").how == NOTHING
    assert outcome("Mám V3", language="cs", chat=True, may_move=False).how == ASKED


def test_a_refusal_names_the_command_in_the_writers_language():
    assert outcome("Ty bys měl vzdát", language="cs").remark.endswith(
        "Pokud to myslíte vážně, napište jen „vzdávám“."
    )


def test_a_species_that_she_lacks_is_named_and_not_lettered():
    assert outcome("sázím sakuru", "drawn", language="cs").remark.startswith("Kartu druhu Sakura v")
    assert outcome("I plant a cherry blossom", "drawn").remark.startswith(
        "You hold no Cherry Blossom."
    )


def test_a_wish_for_no_more_mail_stops_it():
    assert outcome("Už mi nic neposílejte.", language="cs")[:2] == (AT_ONCE, ("unsubscribe",))
