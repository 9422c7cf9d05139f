"""Every refusal can be translated."""

import ast
import re
from pathlib import Path

import pytest

import arboretum_server
from arboretum.text.language import speaking
from arboretum_server import limits
from arboretum_server.api.errors import REFUSALS
from arboretum_server.notation.refusals import worded
from arboretum_server.policy import QUOTAS, Policy
from arboretum_server.refusals import TooLarge
from arboretum_server.store.errors import RateLimited
from arboretum_server.store.rates import Rates
from tests.support import pseudo

KINDS = {"Refusal", *(kind.__name__ for kind in REFUSALS)}
SERVER = Path(arboretum_server.__file__).parent


def bare_refusals(source):
    """The lines that give a refusal a string, whether directly or by a name."""
    tree, found = ast.parse(source), set()

    def is_bare(node, named):
        match node:
            case ast.Constant(str()) | ast.JoinedStr():
                return True
            case ast.BinOp(a, _, b) | ast.IfExp(_, a, b):
                return is_bare(a, named) or is_bare(b, named)
            case ast.BoolOp(_, values):
                return any(is_bare(value, named) for value in values)
            case ast.Call(ast.Attribute(text, "format" | "join")):
                return is_bare(text, named)
        return isinstance(node, ast.Name) and node.id in named

    def strings_among(nodes):
        assigned = (node for node in nodes if isinstance(node, ast.Assign))
        return {ast.unparse(node.targets[0]) for node in assigned if is_bare(node.value, ())}

    constants = strings_among(tree.body)
    for part in tree.body:
        for scope in part.body if isinstance(part, ast.ClassDef) else [part]:
            nodes = list(ast.walk(scope))
            named = constants | strings_among(nodes)
            for node in nodes:
                match node:
                    case ast.Call(ast.Name(kind) | ast.Attribute(_, kind), [why, *_]):
                        if kind in KINDS and is_bare(why, named):
                            found.add(node.lineno)
    return sorted(found)


def test_no_refusal_is_made_from_a_bare_string():
    found = [
        f"{file.relative_to(SERVER)}:{line}"
        for file in sorted(SERVER.rglob("*.py"))
        for line in bare_refusals(file.read_text())
    ]
    assert found == []


@pytest.mark.parametrize(
    "body",
    [
        'raise TooLarge("No.")',
        'raise refusals.TooLarge(f"No {x}.", most=1)',
        'raise TooLarge(phrase("No.") if x else "No.")',
        'why = "No."; raise TooLarge(why)',
        "raise TooLarge(NO)",
    ],
)
def test_a_bare_string_is_found(body):
    assert bare_refusals(f'NO = "No."\ndef refuse(x):\n    {body}') == [3]


def said(refusal):
    text = worded(refusal.value)
    assert not re.search(r"\w", pseudo.unmarked(text))
    return text


async def test_each_rate_has_its_sentence(features, clock):
    rates = {name: quota.what for name, quota in QUOTAS.items() if quota.period}
    counter = Rates(features.store.redis, clock, Policy(dict.fromkeys(rates, 1)))
    with pseudo.offered() as language, speaking(language):
        for name, what in rates.items():
            await counter.spend(name, "ana")
            with pytest.raises(RateLimited) as refusal:
                await counter.spend(name, "ana")
            assert f"too many {what}: the most is 1 " in said(refusal)


def test_each_limit_has_its_sentence():
    with pseudo.offered() as language, speaking(language):
        for limit in vars(limits).values():
            if isinstance(limit, limits.Limit):
                with pytest.raises(TooLarge) as refusal:
                    limit.check(range(limit.most + 1))
                assert f"at most {language.number(limit.most)} " in said(refusal)
