"""Which games the public export gives, what it hides, and how it resumes."""

from contextlib import aclosing
from datetime import UTC, date, datetime
from itertools import islice

import pytest

from arboretum.record.proof import verify
from arboretum.record.reading import read
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_client import sdk
from arboretum_server.games.outcomes import ALL_TIME
from arboretum_server.games.replays import public_order
from arboretum_server.games.replays.public import PublicFilter
from arboretum_server.policy import DAY, HOUR, MINUTE, Policy
from arboretum_server.refusals import NoSuchAccount, NotLoggedIn, TooManyStreams
from arboretum_server.rules.events import Annulled
from arboretum_server.store import keys
from arboretum_server.store.errors import RateLimited
from tests.support.records import shuffled_game, text_of
from tests.support.service import play_on, refused, service_over, start_game
from tests.support.stores import append, forfeited, register

TODAY = date(2027, 1, 15)
"""The test's clock starts at 08:00 on it."""
EVERY_GAME = PublicFilter("", 0, ALL_TIME)


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr(public_order, "SETTLING", 0)


@pytest.fixture
def service(request, redis_url, clock):
    transport, settings = getattr(request, "param", ("grpc", {}))
    with service_over(transport, redis_url, clock=clock, **settings) as running:
        yield running


def listed(*clients):
    for client in clients:
        client.players.update_settings(listed=True)


def ended(*clients, **setup):
    game_id = start_game(*clients, **setup)
    for client in clients[1:] or clients:
        client.resign(game_id)
    return game_id


def exported(client, **filters):
    return [read(each.text) for each in client.replays.export_public(**filters)]


def ids(client, **filters):
    return sorted(record.game_id for record in exported(client, **filters))


@pytest.mark.parametrize("service", [("grpc", {}), ("json", {})], indirect=True)
def test_only_public_fair_games_with_a_result_are_given_and_nothing_that_was_said(ana, ben, cam):
    listed(ana, ben)
    game_id = start_game(ana, ben)
    ana.chat.send(game_id, "Chatter")
    ana.chat.set_notes(game_id, "Scheming")
    play_on([ana, ben], game_id, actions=8)
    ben.resign(game_id)
    ana.comments.set(game_id, 1, "Hindsight")
    ended(ana, ben, invite=["ben"], private=True)
    ended(ana, ben, seed="known")
    ana.resign(ana.replays.fork(game_id, 1).id, seat=1)
    ana.replays.import_game(text_of(shuffled_game(1)))
    ana.resign(ana.create().id)
    start_game(ana, ben)

    (only,) = cam.replays.export_public()
    assert only.text == cam.replays.export(game_id).text
    assert not any(word in only.text for word in ("Chatter", "Scheming", "Hindsight"))
    assert verify(read(only.text)) is None


def test_a_game_with_an_unlisted_player_has_nothing_that_leads_to_them(ana, ben, cam):
    listed(ana)
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, actions=8)
    ben.resign(game_id)

    (only,) = ben.replays.export_public()
    record, whole = read(only.text), read(ben.replays.export(game_id).text)
    assert record.players == {1: "ana", 2: "(anonymous)"}
    assert {tag.split()[0] for tag in record.lines} == {
        *("start", "player", "one-cancels-eight", "opening-discards", "ended", "starter"),
        *("hand", "deck", "result", "rank", "final-hand", "end"),
    }
    assert f"[Ended {TODAY}]" in only.text
    assert "ben" not in only.text
    assert [turn.steps for turn in record.turns] == [turn.steps for turn in whole.turns]
    assert verify(record) == "the record doesn't say where its deal came from"
    assert cam.replays.import_game(only.text).result.players[0].winner


def test_a_name_is_given_only_while_its_account_is_listed(ana, ben, cam):
    ended(ana, ben)
    ana.accounts.update(is_bot=True)

    def names():
        return [list(record.players.values()) for record in exported(cam)]

    assert names() == [["(anonymous)", "(anonymous)"]]
    listed(ana, ben)
    assert names() == [["ana", "ben"]]
    ana.players.update_settings(listed=False)
    assert names() == [["(anonymous)", "ben"]]
    ben.accounts.delete("ben")
    assert names() == [["(anonymous)", "(anonymous)"]]


def test_an_unlisted_name_is_refused_as_an_unknown_one_is(ana, ben):
    errors = []
    for name in ("ben", "bob"):
        with pytest.raises(sdk.ArboretumError, match="No listed player") as caught:
            exported(ana, player=name)
        errors.append(f"{caught.value.reason} {caught.value} {caught.value.facts}")
    assert errors[0].replace("ben", "bob") == errors[1]


def test_filters(ana, ben, cam, clock):
    listed(ana, ben, cam)
    clock.now += 16 * HOUR - 1
    late = ended(ana, ben)
    clock.now += 1
    early, three = ended(ben, cam), ended(ana, ben, cam)
    clock.now += 40 * DAY
    with_bot = ended(cam, bots=[BOT_LEVEL_EASY])

    assert ids(ana, player="ANA") == sorted([late, three])
    assert ids(ana, player="ana", players=3) == [three]
    assert ids(ana, last_day=TODAY) == [late]
    next_day = date(2027, 1, 16)
    assert ids(ana, first_day=next_day, last_day=next_day) == sorted([early, three])
    assert ids(ana, first_day=date(1, 1, 1), last_day=date(9999, 12, 31), players=4) == []
    assert ids(ana, first_day=date(9999, 12, 31)) == []
    assert ids(ana, player="easy-bot") == [with_bot]
    cam.players.update_settings(listed=False)
    assert exported(ana, player="easy-bot")[0].players == {1: "(anonymous)", 2: "easy-bot"}
    with refused("INVALID_REQUEST", "isn't a date"):
        exported(ana, first_day=datetime(2027, 1, 15, 12, tzinfo=UTC))
    with refused("INVALID_REQUEST", "before the first"):
        exported(ana, first_day=next_day, last_day=TODAY)
    with refused("INVALID_REQUEST", "two, three or four"):
        exported(ana, players=5)


def test_days_are_in_order_and_a_days_games_are_not_and_any_token_resumes(ana, ben, clock):
    listed(ana, ben)
    days = []
    for _ in range(2):
        days.append([])
        for _ in range(12):
            clock.now += MINUTE
            days[-1].append(ended(ana, ben))
        clock.now += DAY
    whole = list(ana.replays.export_public())
    order = [read(each.text).game_id for each in whole]
    assert (set(order[:12]), set(order[12:])) == (set(days[0]), set(days[1]))
    assert order[:12] not in (days[0], days[0][::-1])
    for done in (1, 7, 12, 23, 24):
        rest = exported(ben, resume_token=whole[done - 1].resume_token)
        assert [record.game_id for record in rest] == order[done:]


def test_a_later_export_adds_the_games_that_ended_since_on_the_same_day_too(ana, ben, clock):
    listed(ana, ben)
    made, got, token = [], [], ""
    for most in (2, 3, 99, 99):
        clock.now += MINUTE
        made += [ended(ana, ben) for _ in range(4)]
        for each in islice(ana.replays.export_public(resume_token=token), most):
            got.append(read(each.text).game_id)
            token = each.resume_token
    assert sorted(got) == sorted(made)


def test_a_resumed_export_with_an_earlier_last_day_loses_no_game(ana, ben):
    ended(ana, ben), ended(ana, ben)
    first, second = ana.replays.export_public()
    (last,) = ana.replays.export_public(
        resume_token=first.resume_token, last_day=date(2027, 1, 14), with_progress=True
    )
    assert exported(ana, resume_token=last.resume_token) == [read(second.text)]


def test_a_token_fits_only_its_own_filters_and_its_times_cannot_be_changed(ana, ben):
    ended(ana, ben)
    (only,) = ana.replays.export_public()
    token = only.resume_token
    narrowed = token[:23] + ("1" if token[23] == "0" else "0") + token[24:]
    for wrong in ({"players": 2}, {"first_day": TODAY}, {"resume_token": narrowed}):
        with refused("INVALID_REQUEST", "can't be resumed"):
            exported(ana, **{"resume_token": token} | wrong)
    assert exported(ana, resume_token=token, last_day=TODAY) == []


@pytest.mark.parametrize(
    "service", [("grpc", {"flaky": "cassia", "heartbeat": 0.01})], indirect=True
)
def test_the_sdk_loses_and_doubles_no_game_across_breaks(service, redis, ana, ben, caplog):
    listed(ana, ben)
    original = ended(ana, ben)
    copies = [f"{n:012}" for n in range(60)]
    for copy in copies:
        for key in (keys.log, keys.summary):
            redis.restore(key(copy), 0, redis.dump(key(original)))
        time = redis.zscore(keys.finished(keys.partition_of(original)), original)
        redis.zadd(keys.finished(keys.partition_of(copy)), {copy: time})
    caplog.set_level("INFO", "arboretum_server.api.flaky")
    assert ids(ana) == sorted([original, *copies])
    assert "cut a stream" in caplog.text


async def reader(features):
    token = sdk.new_token()
    await features.registration.register("reader", token, "", "127.0.0.1")
    return await features.authentication.by_token(token)


async def some_games(features, count):
    ana, ben = [await register(features, name) for name in ("ana", "ben")]
    return [await forfeited(features, ana, ben) for _ in range(count)]


async def texts(features, caller):
    records = features.games.public_games.export(caller, EVERY_GAME, "")
    return [each.text async for each in records if each.text]


async def test_an_annulled_or_damaged_game_is_left_out_and_no_game_is_cached(
    features, other_server, redis
):
    kept, annulled, damaged = await some_games(features, 3)
    await append(features, annulled, await features.events.load(annulled), [Annulled("Cheating")])
    redis.xadd(keys.log(damaged), {"event": "?"}, id="999-0")
    assert len(await texts(other_server, await reader(features))) == 1
    assert not other_server.events.cached(kept, (await features.events.load(kept)).head)


async def test_an_ending_that_is_stored_just_after_the_export_began_is_not_missed(
    features, monkeypatch
):
    monkeypatch.setattr(public_order, "SETTLING", 1)
    steps = features.games.public_games.order.after(public_order.Bookmark.at(0), ALL_TIME.stop)
    await anext(steps)
    made = await some_games(features, 1)
    assert [game.game_id async for game, _ in steps if game] == made


async def test_it_fails_when_the_player_that_it_picks_stops_being_listed(features):
    await some_games(features, 2)
    ana = await features.accounts.find("ana")
    await features.accounts.update(ana, lambda account: setattr(account, "listed", True))
    wanted = EVERY_GAME._replace(player="ana")
    records = features.games.public_games.export(await reader(features), wanted, "")
    assert "[Player 1 ana]" in (await anext(records)).text
    await features.accounts.update(ana, lambda account: account.ClearField("listed"))
    with pytest.raises(NoSuchAccount):
        await anext(records)


@pytest.mark.parametrize("policy", [Policy({"costly": 4}, heartbeat=0)])
async def test_an_export_and_examples_leave_half_of_the_costly_calls_for_play(features):
    game_id, *_ = await some_games(features, 20)
    caller, games = await reader(features), features.games
    async with aclosing(games.public_games.export(caller, EVERY_GAME, "")) as records:
        got = [text for _ in range(40) if (text := (await anext(records)).text)]
    assert len(got) == 10
    await games.records.examples_of_record("192.0.2.1", got[0], 1)
    with pytest.raises(RateLimited):
        await games.records.examples_of_record("192.0.2.1", got[0], 1)
    with pytest.raises(RateLimited):
        await games.records.examples_of_game(caller.person, game_id)
    for _ in range(2):
        await games.looking.whole_game(caller.person, game_id, None)


@pytest.mark.parametrize("policy", [Policy({"costly": 1, "streams": 1}, heartbeat=0)])
async def test_it_waits_at_the_limit_counts_as_a_stream_and_ends_with_its_token(features, clock):
    await some_games(features, 12)
    caller = await reader(features)
    records = features.games.public_games.export(caller, EVERY_GAME, "")
    assert sum([bool((await anext(records)).text) for _ in range(30)]) == 5
    with pytest.raises(RateLimited):
        await texts(features, caller)
    clock.now += MINUTE
    assert sum([bool((await anext(records)).text) for _ in range(30)]) == 5
    clock.now += MINUTE
    with pytest.raises(TooManyStreams):
        await texts(features, caller)
    await features.accounts.update(caller.person, lambda account: account.ClearField("tokens"))
    with pytest.raises(NotLoggedIn):
        await anext(records)
