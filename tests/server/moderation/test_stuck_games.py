import pytest

from arboretum_server.games.clocks.jobs import CLOCK
from arboretum_server.moderation import stuck_games
from arboretum_server.policy import DAY, HOUR, MINUTE, SECOND
from arboretum_server.rules.setup import Bot, Clock, Options, Pairing
from arboretum_server.store import keys
from arboretum_server.store.errors import UnreadableLog
from arboretum_server.store.jobs import Job
from tests.server.moderation.test_listings import every, fail_mail
from tests.support.stores import create, forfeited, join, resign


@pytest.fixture
def start(features, people):
    async def start(*players, **options):
        game_id = await create(features, players[0], **{"starter": 1} | options)
        for player in players:
            await join(features, player, game_id)
        return game_id

    return start


@pytest.fixture
def wait(clock, redis):
    def wait(time):
        """Time passes while the service is up."""
        clock.now += time
        redis.hset(keys.pulse(), "up", clock.now)

    return wait


@pytest.fixture
def stuck(moderation):
    async def stuck(text="", size=2):
        found = await every(lambda *at: moderation.stuck.page(text, *at), size)
        assert len({game.game_id for game in found}) == len(found)
        return {game.game_id: game.reason for game in found}

    return stuck


def causes(found):
    return {game_id: reason.cause for game_id, reason in found.items()}


async def test_a_game_is_stuck_from_its_deadline_until_it_is_claimed(
    features, people, start, wait, stuck
):
    ana, ben, _ = people
    game_id = await start(ana, ben, clock=Clock(30 * DAY))
    wait(29 * DAY)
    assert await stuck() == {}
    wait(DAY + HOUR)
    assert causes(await stuck()) == {game_id: "clock"}
    await features.games.timeouts.keep_time(Job(CLOCK, game_id))
    reason = (await stuck())[game_id]
    assert reason.why == "ana has been overdue for 1 hour, and nobody has claimed the game."
    assert "Tell ben" in reason.advice
    await features.games.timeouts.claim(ben, game_id, "1")
    assert await stuck() == {}


async def test_an_outage_and_a_vacation_make_no_game_stuck(
    features, people, start, wait, stuck, clock
):
    ana, ben, cam = people
    await start(ana, ben, clock=Clock(3 * DAY))
    await start(ana, ben)
    await features.games.vacations.set_vacation(ana, 20)
    wait(15 * DAY)
    await start(cam, ben, clock=Clock(HOUR))
    clock.now += DAY
    assert await stuck() == {}


async def test_a_vacation_that_is_only_booked_hides_no_silence(
    features, people, start, wait, stuck
):
    ana, ben, _ = people
    silent = await start(ana, ben)
    wait(15 * DAY)
    later = features.store.clock() + 30 * DAY
    await features.accounts.update(ana, lambda own: own.vacations.add(start=later, end=later + DAY))
    assert silent in await stuck()


async def test_long_silence_counts_only_if_somebody_is_kept_waiting(
    features, people, start, wait, stuck
):
    ana, ben, _ = people
    await start(ana, bots=[Bot("easy")])
    await forfeited(features, ana, ben)
    silent, empty = await start(ana, ben), await start(ana)
    wait(13 * DAY)
    assert await stuck() == {}
    wait(DAY)
    assert causes(await stuck()) == {silent: "silent", empty: "not-started"}
    wait(7 * DAY)
    await features.games.timeouts.keep_time(Job(CLOCK, silent))
    assert "was warned. The warning ends in 7 days" in (await stuck())[silent].why


async def test_a_bots_turn_that_isnt_coming(features, people, start, wait, stuck, clock):
    ana, ben, cam = people
    of_bot = await start(ana, bots=[Bot("easy")], starter=2)
    of_leaver = await start(ana, ben, cam, players=3)
    await resign(features, ana, of_leaver)
    wait(4 * MINUTE)
    assert await stuck() == {}
    wait(MINUTE)
    assert causes(await stuck()) == {of_bot: "bot", of_leaver: "bot"}
    assert (await stuck())[of_bot].command == "arboretum-server reindex"
    clock.now += MINUTE
    assert "No server is running" in (await stuck())[of_bot].advice


async def test_games_that_wait_for_somebody_who_cant_be_reached(
    features, people, start, wait, stuck
):
    ana, ben, cam = people
    expected = {}
    for _ in range(2):
        wait(SECOND)
        expected[await start(ben, ana)] = "disabled"
        wait(SECOND)
        expected[await start(cam, ana)] = "mail-failed"
        wait(SECOND)
        expected[await start(ana, invite=["cam"])] = "mail-failed"
    await start(ana, cam)
    await start(cam, bots=[Bot("easy")])
    await features.closing.set_disabled(ben, True)
    await fail_mail(features, cam)

    assert list(causes(await stuck()).items()) == list(expected.items())
    assert set(causes(await stuck("ben", size=1)).values()) == {"disabled"}
    assert "550 No such user" in (await stuck("cam")).popitem()[1].why
    wait(15 * DAY)  # They are now long silent too, and still come once each.
    assert expected.items() < causes(await stuck()).items()


async def test_an_unreadable_log_is_stuck_until_it_is_mended(
    features, other_server, people, start, wait, stuck, redis, monkeypatch
):
    monkeypatch.setattr(stuck_games, "LOGS_TRIED", 2)
    games = []
    for _ in range(3):
        wait(SECOND)
        games.append(await start(*people[:2]))
    old, _, new = games
    for game_id in (old, new):
        redis.xadd(keys.log(game_id), {"junk": 1}, "5-0")
    redis.delete(keys.summary(new))
    assert causes(await stuck()) == {new: "unreadable"}
    with pytest.raises(UnreadableLog):
        await other_server.events.load(old)
    assert causes(await stuck(size=1)) == {old: "unreadable", new: "unreadable"}

    redis.xdel(keys.log(old), "5-0")
    wait(14 * DAY)
    assert causes(await stuck(size=1)) == {new: "unreadable", old: "silent", games[1]: "silent"}


async def test_a_league_game_is_stuck_once_it_runs_on_time_that_was_given(
    features, people, wait, stuck
):
    ana, ben, _ = people
    pairings, league = features.games.pairings, Pairing("7k2mq0x4ab", "Cup")
    game_id = pairings.game_id(league.competition, "1")
    terms = {
        "options": Options(),
        "starter": 1,
        "private": False,
        "rated": False,
        "takebacks": False,
    }
    await pairings.create(game_id, ana, [ana, ben], league, clock=Clock(DAY, strict=True), **terms)
    for player in (ana, ben):
        await join(features, player, game_id)
    await features.games.timeouts.give_time(ben, game_id, "1", 2 * DAY)
    assert not await stuck()
    wait(DAY + HOUR)
    reason = (await stuck())[game_id]
    assert (reason.cause, "whose turn was given 2 days more" in reason.why) == ("extended", True)
    await pairings.count(game_id, counts=False)
    assert not await stuck()
