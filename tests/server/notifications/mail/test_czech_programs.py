"""Czech letters, and replies as Czech mail programs write them."""

from email import message_from_bytes, policy

import pytest

from arboretum.text.language import speaking
from arboretum_server import languages
from arboretum_server.notifications.mail.reading.replies import read_reply
from arboretum_server.notifications.mail.writing.blocks import Headline
from arboretum_server.notifications.mail.writing.letters import compose
from tests.server.notifications.mail.samples import SETTINGS, TURN
from tests.support.mail import CZECH_PROGRAMS, PROGRAMS, write_reply


def in_czech(letter=TURN):
    with speaking(languages.stored("cs")):
        return message_from_bytes(compose(SETTINGS, letter).as_bytes(), policy=policy.default)


@pytest.mark.parametrize("program", [*CZECH_PROGRAMS, *PROGRAMS[:2], "unmarked"])
@pytest.mark.parametrize("way", [{}, {"html": True}, {"wrap": 40}, {"below": True}])
def test_only_what_was_typed_is_read(program, way):
    for typed in ("ano", "ne", "dobrat z balíčku\ndobrat z hromádky 1", ""):
        raw = write_reply(in_czech(), typed, program=program, **way)
        assert read_reply(raw, SETTINGS).text == typed


@pytest.mark.parametrize("garbled", ["P??klad", "Priklad", "PÅ™Ã\xadklad", "Pklad"])
def test_an_example_is_known_when_its_accents_were_lost(garbled):
    text = f"ano\n~ {garbled} odpov?di ~\nvzdávám\n~ Konec p??kladu ~"
    raw = f"Content-Type: text/plain; charset=utf-8\n\n{text}".encode()
    assert read_reply(raw, SETTINGS).text == "ano"


def test_a_dated_command_just_above_the_attribution_is_kept():
    text = "dovolená 7 od 14. 8. 2027\nDne 27. 12. 26 v 9:41 Arboretum napsal(a):\n> ~ Arboretum ~"
    raw = f"Content-Type: text/plain; charset=utf-8\n\n{text}".encode()
    assert read_reply(raw, SETTINGS).text == "dovolená 7 od 14. 8. 2027"


@pytest.mark.parametrize(
    ("subject", "automatic"),
    [
        ("Automatická odpověď: Arboretum", True),
        ("Mimo kancelář", True),
        ("Nedoručitelná: Arboretum", True),
        ("Odp: Arboretum", False),
    ],
)
def test_a_subject_tells_an_automatic_answer(subject, automatic):
    raw = write_reply(in_czech(), "ano", headers={"Subject": subject})
    assert read_reply(raw, SETTINGS).automatic is automatic


def test_a_subject_survives_its_encoding_wherever_it_is_folded():
    for length in range(2, 21):
        subject = (
            f"Termín: středa 3. března, 21:00 CET. Arboretum: {'Ž' * length}, Jiří, Šárka (k3)"
        )
        letter = in_czech(TURN._replace(subject=subject))
        assert (letter["Subject"], letter["Content-Language"]) == (subject, "cs")
        assert letter.as_bytes().isascii()


def test_a_long_headline_isnt_broken_inside_a_date():
    first = "Dovolenou máte až do dne 3. března, a tak vám čas ve všech hrách stojí. "
    letter = in_czech(TURN._replace(blocks=[Headline(f"{first}Pak poběží dál.")]))
    assert f"{first.strip()}</h1>" in letter.get_body(["html"]).get_content()
