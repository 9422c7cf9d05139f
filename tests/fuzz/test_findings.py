"""The fuzzers' samples, and the inputs that have made a parser fail or stall."""

import unicodedata

import pytest

from arboretum.record.unicode import normalized
from arboretum_server.rules.refusals import Refusal
from tests.fuzz.stalls import STALLS, parse
from tests.fuzz.targets import TARGETS, samples_of


@pytest.mark.parametrize("name", TARGETS)
def test_the_samples_pass(name):
    for sample in samples_of(name):
        TARGETS[name].check(sample)


@pytest.mark.parametrize(("kind", "text", "refusal"), STALLS.values(), ids=STALLS)
def test_an_input_built_to_stall_is_read_or_refused(kind, text, refusal):
    if refusal:
        with pytest.raises(Refusal, match=refusal):
            parse(kind, text)
    else:
        assert parse(kind, text)


def test_accents_are_normalized_as_usual_but_never_many_at_once(monkeypatch):
    ordinary, lengths = "Zoe\u0308 \u1112\u1161\u11ab \uff2f5 " * 300, []
    assert normalized("NFKC", ordinary) == unicodedata.normalize("NFKC", ordinary)
    with monkeypatch.context() as patch:
        patch.setattr(unicodedata, "normalize", lambda _, text: lengths.append(len(text)) or text)
        normalized("NFC", "a" + "\u0301\u0316" * 60_000)
    assert max(lengths) == 201
