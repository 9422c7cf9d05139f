import re
import subprocess
import sys
from pathlib import Path

import pytest

from arboretum_client import sdk

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/sdk.md").read_text()
GROUPS = ("accounts", "chat", "notices", "replays", "reviews")


def python(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_importing_all_of_the_sdk_loads_neither_the_server_nor_a_terminal_library():
    loaded = python(
        "import importlib, pkgutil, sys, arboretum_client.sdk as sdk\n"
        "for each in pkgutil.iter_modules(sdk.__path__, 'arboretum_client.sdk.'):\n"
        "    importlib.import_module(each.name)\n"
        "print(*sys.modules)"
    ).split()
    assert "arboretum_client.sdk.notices" in loaded
    unwanted = "arboretum_server|arboretum_client.cli|redis|rich|typer|click|textual|curses"
    assert [name for name in loaded if re.match(rf"({unwanted})\b", name)] == []


def test_every_call_of_the_api_is_in_the_sdk():
    protos = "".join(path.read_text() for path in ROOT.glob("protos/arboretum/v1/*.proto"))
    source = "".join(path.read_text() for path in Path(sdk.__file__).parent.glob("*.py"))
    assert set(re.findall(r"\(c\)\.(\w+)", source)) == set(re.findall(r"rpc (\w+)\(", protos))


def test_the_page_names_everything_public():
    client = sdk.Client("127.0.0.1:1")
    owners = [client, *(getattr(client, group) for group in GROUPS)]
    names = {name for owner in owners for name in dir(owner) if not name.startswith("_")}
    assert [n for n in names | set(sdk.__all__) if not re.search(rf"[`. ]{n}[`(]", PAGE)] == []


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(.*?)```", PAGE, re.S), ids=["plain", "async"]
)
def test_the_pages_examples_play_a_game(service, example):
    printed = python(example.replace("127.0.0.1:50051", service.address))
    assert re.fullmatch(r"\[\('ada', \d+\), \('easy-bot', \d+\)\]\n", printed)
