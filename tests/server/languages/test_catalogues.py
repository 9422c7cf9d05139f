from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from babel.messages.catalog import Catalog

from arboretum.text.language import ENGLISH, phrase_plural, speaking, spoken, tr
from arboretum_server import languages
from arboretum_server.languages.catalogue import BadCatalogue, Catalogue, read
from arboretum_server.notifications.mail.writing.invitation import _other_languages
from tests.support import pseudo
from tools import messages

POINTS = ("{n} point for {name}", "{n} points for {name}")
GREETING = "Hello, {name}."
FORMS = ("bod pro {name}", "{n} body pro {name}", "{n} bodů pro {name}")


@pytest.mark.parametrize(
    ("greeting", "points", "flags", "fault"),
    [
        ("Ahoj, {name}.", FORMS, (), None),
        ("", FORMS, (), "missing"),
        ("Ahoj, {name}.", FORMS, ("fuzzy",), "stale"),
        ("Ahoj, {jméno}.", FORMS, (), "other placeholders"),
        ("Ahoj, {name.real}.", FORMS, (), "other placeholders"),
        ("Ahoj, {name:d}.", FORMS, (), "other placeholders"),
        ("Ahoj.", FORMS, (), "other placeholders"),
        ("Ahoj, {name.", FORMS, (), "a brace has no partner"),
        ("Ahoj, {name}.", FORMS[1:], (), "needs 3 plural forms"),
        ("Ahoj, {name}.", (*FORMS[:2], ""), (), "needs 3 plural forms"),
        ("Ahoj, {name}.", (*FORMS[:2], "body pro {name}"), (), "other placeholders"),
        ("Ahoj, {name}.", ("{n} bod", *FORMS[1:]), (), "other placeholders"),
    ],
)
def test_the_check_finds_each_fault_of_a_translation(monkeypatch, greeting, points, flags, fault):
    code, czech = Catalog(), Catalog("cs")
    code.add(GREETING)
    code.add(POINTS)
    monkeypatch.setattr(messages, "in_the_code", lambda: code)
    czech.add(GREETING, greeting, flags=flags)
    czech.add(POINTS, points)

    assert [each.partition(":")[0] for each in messages.faults(czech)] == [fault] * bool(fault)


def test_the_check_finds_a_message_that_only_one_side_has(monkeypatch):
    code, czech = Catalog(), Catalog("cs")
    code.add(GREETING)
    monkeypatch.setattr(messages, "in_the_code", lambda: code)
    czech.add("Goodbye.", "Ahoj.")

    assert list(messages.faults(czech)) == [
        "no longer in the code: 'Goodbye.'",
        f"missing: {GREETING!r}",
    ]


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("cs", "cs"),
        ("CS-cz", "cs"),
        ("cs-CZ,cs;q=0.9,en;q=0.8", "cs"),
        ("en-GB,en;q=0.9,cs;q=0.8", "en"),
        ("sk, cs ; q=0.5, en;q=0.4", "cs"),
        ("en;q=0.1,cs", "cs"),
        ("cs;q=0", None),
        ("cs;q=soon, en", "en"),
        ("cs;q=nan", None),
        ("de, *", None),
        ("", None),
        ("," * 100_000 + "cs", None),
    ],
    ids=lambda each: repr(each)[:30],
)
def test_a_header_gets_the_language_that_it_prefers(header, code):
    assert getattr(languages.accepted(header), "code", None) == code


def test_czech_writes_dates_numbers_and_lists_in_its_own_way():
    czech = languages.stored("cs")
    evening = datetime(2027, 3, 3, 21, tzinfo=ZoneInfo("Europe/Prague"))

    assert czech.name == "Čeština"
    assert czech.moment_in_full(evening) == "středa 3. března, 21:00 CET"
    assert czech.moment(evening) == "st 3. 3. 21:00 CET"
    assert czech.day(date(2027, 3, 3)) == "3. března 2027"
    assert (czech.number(2.5), czech.percent(57)) == ("2,5", "57\xa0%")
    assert czech.listed(["Ana", "Ben", "Cyril"], "and") == "Ana, Ben a\xa0Cyril"
    assert czech.listed(["O5", "W1"], "or") == "O5 nebo W1"


def test_a_language_that_the_server_no_longer_has_is_read_as_english():
    assert languages.stored("de") is ENGLISH


def test_a_phrase_is_worded_for_whoever_reads_it_later():
    points = [phrase_plural("{n} point", "{n} points", n) for n in (0, 1, 3, 5)]

    with speaking(languages.stored("cs")):
        assert list(map(str, points)) == ["0 bodů", "1 bod", "3 body", "5 bodů"]
    with pseudo.offered() as third, speaking(third):
        assert str(points[1]) == pseudo.marked("{n} point").format(n=1)
    assert spoken() is ENGLISH
    assert list(map(str, points)) == ["0 points", "1 point", "3 points", "5 points"]


GERMAN = r"""# A comment.
msgid ""
msgstr ""
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"Content-Type: text/plain; charset=UTF-8\n"
"X-Generator: Poedit 3.5\n"

msgid "Hello, {name}."
msgstr "Grüß dich, {name}."
"""


def greeting_from(folder, data):
    (file := folder / "de.po").write_bytes(data)
    with speaking(Catalogue(file)):
        return tr(GREETING, name="Ana")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_catalogue_is_read_as_other_systems_save_it(tmp_path, encoding, end):
    data = GERMAN.replace("\n", end).encode(encoding)
    assert greeting_from(tmp_path, data) == "Grüß dich, Ana."


@pytest.mark.parametrize("wrong", ["{Name}", "{name", "{name:d}", "{name!x}", "{0}"])
def test_a_translation_that_would_fail_is_said_in_english(tmp_path, caplog, wrong):
    data = GERMAN.replace("dich, {name}", f"dich, {wrong}").encode()
    assert greeting_from(tmp_path, data) == "Hello, Ana."
    assert "de.po has messages that stay in English (1)" in caplog.text


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (GERMAN.encode("cp1252"), "Save it as UTF-8"),
        (GERMAN.encode()[:-4], "line 9"),
        (GERMAN.replace("dich", '"dich"').encode(), "line 9"),
        (f"<<<<<<< HEAD\n{GERMAN}".encode(), "line 1"),
        (GERMAN.replace("n != 1", "n isn't 1").encode(), "plural form"),
    ],
    ids=["encoding", "cut short", "quotation marks", "conflict", "plural"],
)
def test_a_broken_catalogue_is_named_and_fails_no_call(tmp_path, caplog, data, why):
    assert greeting_from(tmp_path, data) == "Hello, Ana."
    assert why in caplog.text
    with pytest.raises(BadCatalogue, match=f"^de.po can't be read.*{why}"):
        read(tmp_path / "de.po")


def test_a_stray_file_is_no_language_and_a_begun_one_is_not_yet_offered_to_guests(
    tmp_path, monkeypatch, caplog
):
    for name in ("de.po", "de - Copy.po", "messages.po"):
        (tmp_path / name).write_text(GERMAN, "utf-8")
    monkeypatch.setattr(languages, "FOLDERS", [tmp_path])
    monkeypatch.setattr(languages, "offered", languages.offered.__wrapped__)
    assert list(languages.offered()) == ["en", "de"]
    assert "messages.po isn't named for a language" in caplog.text
    assert _other_languages() == []
