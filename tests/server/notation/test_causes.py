"""The rules name causes, and each cause has its words."""

import ast
import re
from pathlib import Path

import pytest

from arboretum.text.language import speaking
from arboretum_server import languages, rules
from arboretum_server.api.errors import api_error
from arboretum_server.notation.refusals import worded
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.cards import HIDDEN, Card, Species
from arboretum_server.rules.commands import Discard, Draw, Plant
from arboretum_server.rules.game import Step
from arboretum_server.rules.refusals import NotYourTurn, Refusal, Why

OAK = Card(Species.OAK, 5)
SOURCES = [file.read_text() for file in Path(rules.__file__).parent.glob("*.py")]
DETAILS = dict.fromkeys(["players", "seats", "starter", "seat", "other", "pile", "most"], 2) | {
    "card": OAK,
    "tree": OAK,
    "hand": [OAK],
    "cell": Cell(0, 1),
    "free": [Cell(1, 0)],
    "sources": {Draw(): HIDDEN, Draw(2): OAK},
}


@pytest.mark.parametrize("language", languages.offered().values(), ids=languages.offered())
def test_each_cause_has_a_sentence_of_its_own(language):
    said = {}
    for why in Why:
        for step in Step:
            for tried in (Draw, Plant, Discard):
                with speaking(language):
                    text = worded(
                        Refusal(why, DETAILS | {"tried": tried}, step=f"STEP_{step.name}")
                    )
                assert re.fullmatch(r"[^{}?_]+\.", text)
                assert said.setdefault(text, why) is why


def test_the_rules_give_each_cause():
    named = {name for source in SOURCES for name in re.findall(r"\bWhy\.(\w+)", source)}
    assert named == set(Why.__members__)


def test_the_rules_hold_no_sentence():
    for tree in map(ast.parse, SOURCES):
        comments = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node not in comments:
                assert not re.search(r"\w \w.*\.$", str(node.value))


def test_details_are_worded_but_not_published():
    error = api_error(NotYourTurn(Why.OUT_OF_TURN, {"name": "{Ana}"}, seat=2, step="STEP_PLANT"))
    assert error.message == "It isn't your turn: {Ana} (seat 2) is to plant a tree. Wait for yours."
    assert error.facts == {"seat": "2", "step": "STEP_PLANT"}
