"""No kind of key can be left out of backups unnoticed."""

import inspect
import re
from pathlib import Path

import arboretum_server
from arboretum_server.store import keys, kinds
from arboretum_server.store.kinds import KINDS, Fate

SERVER = Path(arboretum_server.__file__).parent


def test_every_key_that_can_be_named_has_a_kind():
    named = []
    for name, value in vars(keys).items():
        if isinstance(value, str) and value.startswith(kinds.PREFIX) and "CHANNEL" not in name:
            named.append(value)
        elif inspect.isfunction(value) and name[0] != "_" and name != "partition_of":
            named.append(
                value(*(p.annotation(7) for p in inspect.signature(value).parameters.values()))
            )
    assert [key for key in named if not kinds.kind_of(key.encode())] == []
    assert sorted(kinds.kind_of(key.encode())[0].name for key in named) == sorted(KINDS)


def test_no_key_is_spelled_anywhere_else():
    spelling = [
        path.name
        for path in [*SERVER.rglob("*.py"), *SERVER.rglob("*.lua")]
        if re.search("[\"']arboretum:", path.read_text())
    ]
    assert sorted(spelling) == ["keys.py", "kinds.py"]


def test_the_stock_that_these_tests_back_up_has_every_kind(stock):
    present = {kinds.kind_of(key)[0].name for key in stock.dumps}
    assert {kind.name for kind in KINDS.values() if kind.fate is not Fate.PASSING} <= present
