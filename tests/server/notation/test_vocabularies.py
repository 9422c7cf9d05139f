"""A language is read by its vocabulary file alone."""

import shutil

import pytest

from arboretum_server.languages import offered
from arboretum_server.notation.prose import languages, vocabulary
from arboretum_server.notation.prose.vocabulary import BadVocabulary, Vocabulary, vocabularies
from tests.server.notation.mailed import AT_ONCE, NOTHING, outcome

GERMAN = """
[moves]
plant = "pflanz(e|en)"
discard = "wirf, werfe"
species.O = "eiche[n]"
side.left = "links"
from = "von"
and = "und"
[manners]
courtesy.any = "tschüss"
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(vocabulary.FOLDER / "en.toml", tmp_path)
    loaded = dict(vocabularies())
    monkeypatch.setattr(vocabulary, "FOLDER", tmp_path)
    yield tmp_path
    vocabularies().clear()
    vocabularies().update(loaded)
    languages.phrases.cache_clear()


def test_another_language_is_one_file(folder):
    typed = "Pflanze Eiche 5 links von M5 und wirf J1. Tschuss"
    assert outcome(typed, "drawn").how != AT_ONCE
    (folder / "de.toml").write_text(GERMAN, "utf-8")
    vocabularies().update(vocabularies.__wrapped__())
    languages.phrases.cache_clear()
    assert outcome(typed, "drawn")[:2] == (AT_ONCE, ("plant O5 at -1,0, discard J1",))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[moves", "de.toml isn't TOML"),
        ("[move]", "In de.toml, move isn't a key"),
        ('moves.drow = "x"', "moves.drow isn't a key"),
        ('moves = "x"', "moves must be a table"),
        ('moves.draw = ["x"]', "moves.draw must be text"),
        ('moves.species.X = "x"', "moves.species.X must be one of species.B, species.C"),
        ('moves.side = "x"', "moves.side must be one of side.left"),
        ('moves.draw = "zieh(e|en"', 'a choice that doesn\'t end in "zieh(e|en"'),
        ('moves.draw = "[zieh]"', "nothing that must be written"),
        ('moves.draw = "zieh|nimm"', "a stray sign"),
        ('moves.draw = "' + "(a|b|c)" * 20 + '"', "more than 5000 combinations"),
        ('moves.draw = "zieh{ending}"', "uses 'ending', which [parts] doesn't have"),
        ('arguments.name = "name .*"', "arguments.name needs a group"),
        ('arguments.nam = "(?P<text>.*)"', "arguments.nam isn't a key"),
        ('lines.device = "(von"', "lines.device isn't a regular expression"),
        ("respellings.a = '\\2'", "respellings.a has a wrong replacement"),
        ('initials.e = "Eiche"', "initials.e must be one letter that is set to one of B C"),
    ],
)
def test_a_bad_file_is_refused_with_its_fault(tmp_path, text, fault):
    (file := tmp_path / "de.toml").write_text(text)
    with pytest.raises(BadVocabulary) as error:
        Vocabulary(file)
    assert fault in str(error.value)


@pytest.mark.parametrize("code", sorted(vocabularies().keys() & offered().keys()))
def test_a_command_is_read_as_it_is_taught(code):
    after = {"give": " 2d", "vacation": " 7", **dict.fromkeys(vocabulary.WITH_ARGUMENT, " xy")}
    for verb, typed in vocabularies()[code].taught.items():
        got = outcome(typed + after.get(verb, ""), language=code, invited=True)
        assert got.how != NOTHING, typed
        assert got.readings[0].startswith(verb.replace("end vacation", "vacation 0"))


def test_czech_has_every_command():
    assert vocabularies()["cs"].taught.keys() == {*vocabulary.COMMANDS, *vocabulary.WITH_ARGUMENT}
