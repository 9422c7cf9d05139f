import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

from arboretum_client import sdk

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/sdk.md").read_text()
GROUPS = ("accounts", "chat", "invitations", "leagues", "notices", "players", "privacy")
GROUPS += ("replays", "reports", "reviews")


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


def test_the_shared_wording_loads_no_library_for_translating():
    loaded = python(
        "import importlib, pkgutil, sys, arboretum.text as text\n"
        "for each in pkgutil.iter_modules(text.__path__, 'arboretum.text.'):\n"
        "    importlib.import_module(each.name)\n"
        "print(*sys.modules)"
    ).split()
    assert "arboretum.text.story" in loaded
    assert not {"babel", "gettext"} & set(loaded)


def test_a_language_that_no_header_could_hold_is_refused():
    with pytest.raises(ValueError, match="a code such as"):
        sdk.Client("localhost:1", language="čeština")


def test_every_call_of_the_api_is_in_the_sdk():
    protos = "".join(path.read_text() for path in ROOT.glob("protos/arboretum/v1/*.proto"))
    source = "".join(path.read_text() for path in Path(sdk.__file__).parent.glob("*.py"))
    assert set(re.findall(r"\(c\)\.(\w+)", source)) == set(re.findall(r"rpc (\w+)\(", protos))


def public():
    client = sdk.Client("127.0.0.1:1")
    for owner in (client, *(getattr(client, group) for group in GROUPS)):
        yield from ((n, getattr(owner, n)) for n in dir(owner) if not n.startswith("_"))
    yield from ((name, getattr(sdk, name)) for name in sdk.__all__)


def test_the_page_names_everything_public():
    assert [name for name, _ in public() if not re.search(rf"[`. ]{name}[`(]", PAGE)] == []


def test_everything_that_can_be_called_says_what_it_does():
    assert [name for name, it in public() if inspect.isroutine(it) and not it.__doc__] == []


def test_a_token_or_a_server_read_from_a_file_works_with_its_line_break(service):
    token = sdk.new_token()
    sdk.Client(service.address).register("ana", f"{token}\r\n")
    assert sdk.Client(f"{service.address}\n", f"{token}\n").account().name == "ana"


@pytest.mark.parametrize("server", ["", "localhost", "http://localhost:1", "localhost:port"])
def test_a_malformed_server_is_refused_at_once(server):
    with pytest.raises(sdk.InvalidRequest, match="HOST:PORT"):
        sdk.Client(server)


def test_a_token_that_cannot_be_sent_is_not_taken_for_an_outage(service):
    with pytest.raises(sdk.NotLoggedIn, match="a character"):
        sdk.Client(service.address, "\ufeff" + sdk.new_token()).account()


def test_one_name_can_be_invited_without_a_list(ana, ben):
    assert [seat.invited.name for seat in ana.create(invite="ben").seats] == ["ana", "ben"]


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(.*?)```", PAGE, re.S)[:2], ids=["plain", "async"]
)
def test_the_pages_examples_play_a_game(service, example):
    printed = python(example.replace("127.0.0.1:50051", service.address))
    assert re.fullmatch(r"\[\('(ada|bea)', \d+\), \('easy-bot', \d+\)\]\n", printed)
