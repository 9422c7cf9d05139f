import re
import shlex
import subprocess
from pathlib import Path

import pytest
import typer

from arboretum_client.cli import main, usage
from tests.support.processes import BIN, Terminal
from tests.support.proxy import Proxy
from tests.support.service import start_game

PAGE = Path(__file__).parents[3] / "docs" / "commands.md"
GROUP = typer.main.get_command(main.app_for(["--help"]))
LEAGUE = GROUP.commands["league"].commands


def context_of(name, arguments=(), **settings):
    context, words = GROUP.make_context("arboretum", [], resilient_parsing=True), name.split()
    if name in ("league", "bot") and arguments:
        words, arguments = [name, arguments[0]], arguments[1:]
    for word in words:
        own = list(arguments) if word == words[-1] else []
        context = context.command.commands[word].make_context(word, own, context, **settings)
    return context


@pytest.mark.parametrize(
    "name", [*main.COMMANDS, "bot run", *(f"league {each}" for each in LEAGUE)]
)
def test_help_leads_with_examples_that_parse(name):
    text = context_of(name, resilient_parsing=True).get_help()
    examples = text.split("\n\n")[1].splitlines()
    assert any(f"arboretum {name}" in example for example in examples)
    for example in examples:
        for call in re.split(" {2,}| >>? ", example.strip())[0].split(" | "):
            program, command, *arguments = shlex.split(call)
            assert program == "arboretum"
            context_of(command, arguments)
    assert not re.search(r"<=|>=|[{}]|\[\]|required", text)


def test_the_help_leads_with_a_dozen_commands_and_has_each_heading_once():
    text = GROUP.make_context("arboretum", [], resilient_parsing=True).get_help()
    first, *others = re.findall(r"^(\w[^:\n]*):\n((?: .*\n)+)", text + "\n", re.M)
    assert (first[0], len(re.findall(r"^  \w", first[1], re.M))) == ("To begin with", 12)
    assert len({heading for heading, _ in others}) == len(others) > 5


def unexplained_flags(command):
    flags = [each for each in command.params if each.param_type_name == "option"]
    return [flag.opts for flag in flags if flag.hidden or not flag.help]


@pytest.mark.parametrize("name", main.COMMANDS)
def test_the_manual_has_every_command_and_its_help_every_flag(name):
    assert re.search(rf"^\|.* `{name}`[, ]", PAGE.read_text(), re.M)
    assert unexplained_flags(GROUP.commands[name]) == []


@pytest.mark.parametrize("name", LEAGUE)
def test_the_page_on_leagues_has_every_league_command_and_its_help_every_flag(name):
    assert re.search(rf"(`|arboretum )league {name}\b", PAGE.with_name("leagues.md").read_text())
    assert unexplained_flags(LEAGUE[name]) == []


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("new --players 9", "--players needs a whole number from 2 to 4."),
        ("new --players two", "--players needs a whole number from 2 to 4."),
        ("move k3x9 x --revision 0", "--revision needs a whole number of 1 or more."),
        ("fork k3x9", "Missing option '--turn'."),
    ],
)
def test_a_wrong_number_is_told_in_words(call, said):
    name, *arguments = call.split()
    with pytest.raises(typer.TyperException) as caught:
        context_of(name, arguments)
    assert usage.error_message(caught.value) == said


def completions(terminal, *lines):
    """What bash would offer at the end of each line."""
    script = ['eval "$(arboretum --show-completion)"']
    for line in lines:
        words = line.split(" ")
        script.append(f"COMP_WORDS=({shlex.join(words)}); COMP_CWORD={len(words) - 1}")
        script.append('_arboretum_completion arboretum; echo "${COMPREPLY[*]}"')
    env = terminal.env | {"PATH": f"{BIN}:{terminal.env['PATH']}"}
    done = subprocess.run(["bash", "-c", "\n".join(script)], env=env, capture_output=True)
    assert done.stderr == b""
    return [set(line.split()) for line in done.stdout.decode().splitlines()]


def test_bash_completes_commands_and_the_games_that_suit_them(service, ana, ben, tmp_path):
    running, ended, open_ = start_game(ana, ben), start_game(ana, ben), ben.join(ben.create().id).id
    ben.resign(ended)
    terminal = Terminal(tmp_path, ARBORETUM_TOKEN=service.tokens["ana"])
    server = f"--server {service.address}"
    offers = {
        "arboretum mo": {"move", "moves"},
        f"arboretum play {server} ": {running},
        f"arboretum {server} replay {ended[:6]}": {ended},
        f"arboretum join {server} ": {running, open_},
    }
    assert completions(terminal, *offers) == list(offers.values())


@pytest.mark.slow
def test_completion_gives_up_quietly_on_a_silent_server(service, ana, tmp_path):
    with Proxy(service.port) as proxy:
        proxy.deaf = True
        variables = {"ARBORETUM_SERVER": proxy.address, "ARBORETUM_TOKEN": service.tokens["ana"]}
        assert completions(Terminal(tmp_path, **variables), "arboretum show ") == [set()]


def test_show_imports_nothing_that_is_slow(terminal, ana, ben):
    terminal.run("register", "cam")  # So that there is a config.json to read.
    terminal.env["PYTHONPROFILEIMPORTTIME"] = "1"
    del terminal.env["ARBORETUM_SERVER"]
    imported = set(re.findall(r"\| +(\w+)", terminal.run("show", start_game(ana, ben)).stderr))
    assert "grpc" in imported
    assert not imported & {"chardet", "textual", "rich", "pydantic", "arboretum_server"}


def test_no_command_imports_textual_until_it_opens_the_table(tmp_path):
    imports = Terminal(tmp_path, PYTHONPROFILEIMPORTTIME=1).run("--help").stderr
    assert "plain_play" in imports
    assert "textual" not in imports
