"""The replay page, as far as it can be tested with no browser. See also tests/system/browser."""

from arboretum_client.cli.page import _hash
from arboretum_server.rules.events import Cause, Left
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.setup import Person
from tests.support.pages import data_in, page_of, well_played
from tests.support.processes import Terminal
from tests.support.secrets import reshuffled
from tests.support.service import write_log
from tests.support.tables import events_of, random_game

GAME = "0123456789ab"


def test_reshuffling_unseen_cards_leaves_a_viewers_page_unchanged(service, redis):
    clients = [service.player(name) for name in ("ana", "ben", "cam", "spectator")]
    people = tuple(Person(client.account().id) for client in clients[:3])
    whole = events_of(random_game(4, people, players=3))
    whole.insert(30, Left(2, Cause.RESIGNED))

    def page(client, log, tag):
        write_log(redis, GAME, log, tag=tag)
        return page_of(client, GAME)

    for length in (1, 5, 23, 31, len(whole) - 2):
        log = whole[:length]
        for seat, client in enumerate(clients, 1):
            viewer = None if seat == 4 or seat in fold(log).leavers else seat
            real = page(client, log, f"real-{length}-{seat}")
            assert page(client, reshuffled(log, viewer, 4), f"fake-{length}-{seat}") == real
            if length > 1:
                offered = [each.seat for each in data_in(real).viewers]
                assert offered == [seat] * bool(viewer) + [0]
    # The comparison can fail: moving the cards that she did see changes her page.
    assert page(clients[0], reshuffled(log, None, 4), "hers") != page(clients[0], log, "again")


def test_the_longest_game_with_the_longest_names_and_comments_is_under_300_kb(ana):
    record = well_played(3, 4, slowly=True)
    for name in ("Ana", "Zoë", "mary-ann", "2pac"):
        record = record.replace(name, name.ljust(40, "木"))
    record = record.replace("[End]", f"{{{'木' * 1990}}}" * 26 + "[End]")
    page = page_of(ana, record=record)
    assert data_in(page).steps[-1].turn == 51
    assert len(page.encode()) < 300_000


def test_the_command_writes_a_files_page_whole_in_any_locale(service, tmp_path):
    comment = "<!--<script> </script> \ue000 \U000f0000 \U0010ffff"
    file = tmp_path / "game.txt"
    file.write_text(well_played(7, 2).replace("[End]", f"{{{comment}}}[End]"), encoding="utf-16")
    terminal = Terminal(tmp_path, ARBORETUM_SERVER=service.address, PYTHONIOENCODING="ascii")
    page = terminal.out("export", file, "--html")
    data = data_in(page)
    assert data.steps[-1].comments == [comment]
    assert "<h1>Ana and Zo&#235;</h1>" in page
    for start, end in [("<style>", "</style>"), ('<script type="module">', "</script>")]:
        assert _hash(page.partition(start)[2].partition(end)[0]) in page
