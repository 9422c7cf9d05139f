import asyncio
import logging
import shlex
from contextlib import aclosing, asynccontextmanager, suppress
from datetime import timedelta
from inspect import getattr_static
from pathlib import Path
from types import SimpleNamespace

import pytest

from arboretum.v1 import scores_pb2 as pb
from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING, STATUS_WAITING, GameView
from arboretum.v1.leagues_pb2 import LEAGUE_FORMAT_ROUND_ROBIN, LeagueSettings
from arboretum.v1.setup_pb2 import LEAVE_CAUSE_TIMED_OUT, Setup
from arboretum_client import sdk
from arboretum_client.bridge.moves import Mover
from arboretum_client.bridge.places import IDLE_SECONDS, Places
from arboretum_client.bridge.rules import Rules
from arboretum_client.bridge.runner import Bridge
from arboretum_client.shared import joining
from tests.support.processes import eventually
from tests.support.programs import command, living, sent
from tests.support.service import await_turn, in_background, running_service, start_game

HOUR = timedelta(hours=1)


@pytest.fixture
def bridged(service, ben, tmp_path, caplog):
    """Ben is the bot. Gives `passes`, with which a test moves the bridge's clock."""
    caplog.set_level(logging.INFO, "arboretum_client")

    @asynccontextmanager
    async def serving(address, program, rules):
        now, loop = SimpleNamespace(seconds=0), asyncio.get_running_loop()
        async with sdk.AsyncClient(address, service.tokens["ben"], patience=0.5) as client:
            mover = Mover(client, program, rules, tmp_path / "saved")
            account = await asyncio.to_thread(ben.account)
            bridge = Bridge(client, account, rules, mover, lambda: now.seconds)

            def passes(seconds):
                now.seconds += seconds
                asyncio.run_coroutine_threadsafe(bridge.tick(), loop).result()

            task = asyncio.create_task(bridge.run())
            try:
                yield passes
            finally:
                task.cancel()
                await asyncio.wait([task])

    def start(wants="stayAlive", failure="", address=service.address, games=4, timeout=60):
        program = command(tmp_path, wants, failure)
        return in_background(serving(address, program, Rules(games, timeout)))

    return start


def invite(host, **setup):
    game_id = host.create(**{"invite": ["ben"], "starter": 1} | setup).id
    with suppress(sdk.Refused):  # On a busy machine it may have been declined already.
        host.join(game_id)
    return game_id


def answered(host, game_id):
    eventually(lambda: host.get(game_id).status != STATUS_WAITING)
    return host.get(game_id).status


def setup(seconds=0, players=2, creator="ana", **more):
    clock = {"per_turn": {"seconds": seconds}} if seconds else None
    return Setup(clock=clock, players=players, creator={"account_id": creator}, **more)


PAIRED = {"pairing": {"league_id": "x"}}


@pytest.mark.parametrize(
    ("limits", "game", "reason"),
    [
        ({}, setup(), None),
        ({}, setup(60), None),
        ({}, setup(59), pb.DECLINE_REASON_CLOCK_TOO_FAST),
        ({}, setup(59, **PAIRED), None),
        ({"min_clock": timedelta(seconds=5)}, setup(5), None),
        ({"min_clock": HOUR}, setup(3599, **PAIRED), pb.DECLINE_REASON_CLOCK_TOO_FAST),
        ({"max_clock": HOUR}, setup(3600), None),
        ({"max_clock": HOUR}, setup(3601), pb.DECLINE_REASON_CLOCK_TOO_SLOW),
        ({"max_clock": HOUR}, setup(), pb.DECLINE_REASON_CLOCK_TOO_SLOW),
        ({"players": {2, 4}}, setup(players=3), pb.DECLINE_REASON_PLAYERS),
        ({"inviters": {"ana"}}, setup(), None),
        ({"inviters": {"cam"}}, setup(), pb.DECLINE_REASON_INVITER),
        ({"inviters": {"cam"}}, setup(**PAIRED), None),
    ],
)
def test_the_owners_rules(limits, game, reason):
    assert Rules(4, 10, **limits).objection(game) == reason


def test_a_game_gives_up_its_place_only_while_it_waits_for_somebody_else():
    now = SimpleNamespace(seconds=0)
    places = Places(3, lambda: now.seconds)
    places.hold(GameView(id="mine", legal_actions=[{}]))
    places.hold(GameView(id="late", deadline={"overdue": True}))
    places.hold(GameView(id="slow"))
    assert (places.free(), places.abandoned()) == (0, [])
    now.seconds = IDLE_SECONDS
    assert (places.free(), places.abandoned()) == (2, ["late"])
    places.hold(GameView(id="slow", turn={"number": 2}))
    assert places.free() == 1


def test_games_under_way_count_and_racing_invitations_get_one_place(bridged, ana, ben, cam):
    start_game(cam, ben)
    invited = [invite(ana) for _ in range(5)]
    with bridged(games=2):
        statuses = [answered(ana, each) for each in invited]
        assert sorted(statuses) == [STATUS_RUNNING] + 4 * [STATUS_ENDED]
        ana.resign(played := invited[statuses.index(STATUS_RUNNING)])
        assert answered(ana, ana.join(ana.rematch(played).id).id) == STATUS_RUNNING


def test_an_abandoned_game_frees_its_place_but_not_for_its_inviter(bridged, ana, cam):
    with bridged(games=1) as passes:
        first = invite(ana, starter=2)
        await_turn(ana, first)
        assert answered(cam, invite(cam)) == STATUS_ENDED
        passes(IDLE_SECONDS)
        assert answered(ana, invite(ana)) == STATUS_ENDED
        assert answered(cam, invite(cam)) == STATUS_RUNNING


@pytest.mark.slow
def test_it_claims_the_timeout_of_an_abandoned_game(bridged, ana, ben):
    game_id = start_game(ana, ben, clock=timedelta(seconds=5))
    with bridged() as passes:
        eventually(lambda: ana.get(game_id).deadline.overdue)
        passes(0)
        assert ana.get(game_id).status == STATUS_RUNNING
        eventually(lambda: passes(IDLE_SECONDS) or ana.get(game_id).status == STATUS_ENDED)
    assert ana.get(game_id).seats[0].left == LEAVE_CAUSE_TIMED_OUT


@pytest.mark.parametrize("freed", [True, False])
def test_a_pairing_waits_for_a_place_while_its_deadline_allows(
    bridged, ana, ben, cam, caplog, freed
):
    other = start_game(cam, ben)
    settings = LeagueSettings(format=LEAGUE_FORMAT_ROUND_ROBIN, time_to_accept={"seconds": 600})
    league = ana.leagues.create("Winter", settings).id
    ana.leagues.join(league)
    ben.leagues.join(league)
    with bridged(games=1) as passes:
        ana.leagues.start(league)
        (game,) = eventually(lambda: ana.leagues.accept_pairings(league))
        eventually(lambda: "waits for a place" in caplog.text)
        passes(200)
        assert ana.get(game.id).status == STATUS_WAITING
        cam.resign(other) if freed else passes(101)
        assert answered(ana, game.id) == STATUS_RUNNING


def test_it_grants_a_takeback_and_declines_to_call_a_game_off(bridged, ana, ben):
    game = ana.submit(ana.get(start_game(ana, ben)), "draw deck, draw deck").game
    game = ana.submit(game, game.legal_actions[0]).game
    with bridged():
        ana.take_back(game.id)
        eventually(lambda: not ana.get(game.id).seats[0].arboretum)
        ana.call_off(game.id)
        eventually(lambda: not ana.get(game.id).call_off_seats)
    assert ana.get(game.id).status == STATUS_RUNNING


@pytest.mark.parametrize(
    ("failure", "told"),
    [
        ("crash", "crash: It ended with code 1. Its last error: out of  [31mideas"),
        ("draw", 'illegal move: It answered "{"drawDeck": {}}". You can\'t draw now'),
        pytest.param("hang", "timeout: No line came in 3 s.", marks=pytest.mark.slow),
    ],
)
def test_a_program_that_fails_is_restarted_and_its_author_told(
    bridged, ana, tmp_path, caplog, failure, told
):
    with bridged(failure=failure, timeout=3 if failure == "hang" else 60):
        assert await_turn(ana, invite(ana, starter=2)).turn.number == 2
        assert len(living(tmp_path)) == 1
    assert sorted(map(len, sent(tmp_path))) == [2, 3]
    assert told in caplog.text
    (advice,) = [line for line in caplog.messages if "the same line: " in line]
    *program, redirect, saved = shlex.split(advice.split("the same line: ")[1])
    assert (program, redirect) == (command(tmp_path, "stayAlive", failure), "<")
    assert Path(saved).read_text() == (tmp_path / "failed").read_text()


def test_a_program_ends_with_its_game(bridged, ana, tmp_path):
    with bridged(wants=""):
        ana.resign(await_turn(ana, invite(ana, starter=2)).id)
        eventually(lambda: list(tmp_path.glob("*.finished")))


def test_a_new_stream_keeps_the_programs_of_games_that_go_on(bridged, ana, tmp_path, monkeypatch):
    watch_all, streams, ended = getattr_static(sdk.AsyncClient, "watch_all"), [], []

    def breaking(client, **settings):
        async def updates():
            async with aclosing(watch_all.__get__(client, None)(**settings)) as stream:
                async for update in stream:
                    if update.game.status == STATUS_ENDED and not ended:
                        ended.append(update.game.id)
                        raise sdk.RateLimited("Too many.", retry_after=0)
                    yield update

        streams.append(updates())
        return streams[-1]

    monkeypatch.setattr(sdk.AsyncClient, "watch_all", breaking)
    with bridged(wants=""):
        game, other = (await_turn(ana, invite(ana, starter=2)) for _ in range(2))
        ana.resign(other.id)
        eventually(lambda: len(streams) == 2 and list(tmp_path.glob("*.finished")))
        while game.legal_actions:
            game = ana.submit(game, game.legal_actions[0]).game
        await_turn(ana, game.id)
    assert sorted(map(len, sent(tmp_path))) == [4, 8]


def test_new_tells_the_bots_answer(bridged, terminal, ben):
    ben.accounts.update(is_bot=True)
    with bridged():
        eventually(lambda: "online" in terminal.out("players", "--bots"))
        declined = terminal.run("new", "--invite", "ben", "--clock", "10s")
        assert "ben needs more time for each turn" in declined.stderr
        assert "Waiting" not in terminal.run("new", "--invite", "ben").stderr


def test_a_seat_that_the_accounts_program_took_first_counts_as_joined(
    bridged, ana, ben, tmp_path, monkeypatch
):
    monkeypatch.setenv("ARBORETUM_HOME", str(tmp_path))
    created = ben.create(invite=["ana"])
    with bridged():
        eventually(lambda: ben.get(created.id).viewer_seat)
    assert joining.join_kept_seats(ben, created, ben.account().id).viewer_seat == 1


@pytest.mark.slow
def test_through_a_flaky_server_each_step_is_asked_once(bridged, redis_url, ana, tmp_path):
    with (
        running_service(redis_url, heartbeat=0.1, flaky="cassia") as shaky,
        bridged("stayAlive placements", address=shaky.address),
    ):
        for update in ana.watch(invite(ana)):
            if (game := update.game).legal_actions:
                ana.submit(game, game.legal_actions[0])
    (lines,) = sent(tmp_path)
    assert game.result.ending == pb.ENDING_SCORED
    assert len({each["revision"] for each in lines}) == 4 * len(game.seats[1].arboretum)
    assert all(("placements" in each) == (each["turn"]["step"] == "STEP_PLANT") for each in lines)
    assert any(each.get("placements") for each in lines)
