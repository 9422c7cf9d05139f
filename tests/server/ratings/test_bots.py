"""The list of bots, their descriptions, and whether they are online."""

import json

import grpc
import pytest

from arboretum.v1.account_service_pb2 import PERMISSION_READ
from arboretum.v1.game_service_pb2 import BOT_PRESENCE_UNLISTED, BOT_PRESENCE_UNSPECIFIED
from arboretum.v1.player_service_pb2 import ListPlayersRequest
from arboretum.v1.player_service_pb2_grpc import PlayerServiceStub
from arboretum.v1.privacy_service_pb2 import INVITERS_NOBODY, INVITERS_OPPONENTS
from arboretum_server.accounts.presence import BotPresence
from arboretum_server.accounts.repository import Accounts
from arboretum_server.policy import DAY, SECOND, Policy
from tests.server.ratings.support import beat
from tests.support import stores
from tests.support.presence import limited_token, new_bot, offline_bot, program, status
from tests.support.processes import eventually, operate
from tests.support.service import refused, running_service, start_game


@pytest.fixture
def service(redis_url, clock):
    policy = Policy({"page-size": 2}, heartbeat=100)
    with running_service(redis_url, clock=clock, policy=policy) as running:
        yield running


def listed(viewer, query=""):
    return [(each.player.name, each.online) for each in viewer.players.bots(query)]


def test_online_bots_come_first_and_one_that_stays_offline_drops_off(service, ana, clock):
    for name in ("Birch", "alder", "cedar"):
        offline_bot(service, name)
    new_bot(service, "polls")
    with program(service, limited_token(new_bot(service, "yew"))):
        assert listed(ana) == [("yew", True), ("alder", False), ("Birch", False), ("cedar", False)]
        assert listed(ana, "E") == [("yew", True), ("alder", False), ("cedar", False)]
        assert status(ana, "polls") is None
        clock.now += 14 * DAY - 1
        assert len(listed(ana)) == 4
        clock.now += 1
        eventually(lambda: listed(ana) == [("yew", True)])  # Its next heartbeat renews it.
    assert status(ana, "alder") is False


def test_a_stream_says_nothing_unless_a_bot_that_can_answer_declares_it(service, ana, ben):
    bot = new_bot(service, "robo")
    reads, one_game = (
        limited_token(bot, PERMISSION_READ),
        limited_token(bot, game_id=start_game(bot, ben)),
    )
    with (
        program(service, service.tokens["ben"]),
        program(service, reads),
        program(service, one_game),
        program(service, service.tokens["robo"], BOT_PRESENCE_UNSPECIFIED),
    ):
        assert (listed(ana), status(ana, "robo"), status(ana, "ben")) == ([], None, None)
    with program(service, service.tokens["robo"], BOT_PRESENCE_UNLISTED):
        assert (listed(ana), status(ana, "robo")) == ([], True)
    with pytest.raises(grpc.RpcError, match="kind of presence"), program(service, reads, 9):
        pass


async def test_a_bot_is_online_while_any_of_its_streams_is(features, other_server, clock):
    bot = await stores.register(features, "robo")
    await features.profiles.update(bot, is_bot=True)
    here, there = features.presence, other_server.presence
    takes, unlisted = map(here.name_stream, (BotPresence.TAKES_CHALLENGES, BotPresence.UNLISTED))
    await here.renew(bot, takes)
    await there.renew(bot, unlisted)
    assert await there.taking_challenges() == {bot: True}
    await here.end(bot, takes)
    assert (await here.online(bot), await here.taking_challenges()) == (True, {})

    await here.renew(bot, takes)
    await there.end(bot, unlisted)
    clock.now += 23 * SECOND - 1  # The first server was killed, and so ends nothing.
    assert (await there.online(bot), await there.taking_challenges()) == (True, {bot: True})
    clock.now += 1
    assert (await there.online(bot), await there.taking_challenges()) == (False, {bot: False})


def test_only_bots_that_the_caller_may_invite_are_offered(service, ana, ben, redis, redis_url):
    names = ("blocked", "blocks", "closed", "deleted", "disabled", "knows-ben", "unmarked")
    bots = {name: offline_bot(service, name, f"I am {name}.") for name in names}
    assert len(listed(ana)) == len(names)
    ana.privacy.block("blocked")
    bots["blocks"].privacy.block("ana")
    bots["closed"].privacy.set_inviters(INVITERS_NOBODY)
    gone = [bots[name].account().id for name in ("deleted", "unmarked")]
    bots["deleted"].accounts.delete("deleted")
    assert operate("disable", "disabled", ARBORETUM_REDIS=redis_url).returncode == 0
    start_game(ben, bots["knows-ben"])
    bots["knows-ben"].privacy.set_inviters(INVITERS_OPPONENTS)
    bots["unmarked"].accounts.update(is_bot=False)

    assert listed(ana) == []
    assert [name for name, _ in listed(ben)] == ["blocked", "blocks", "knows-ben"]
    shown = [
        ana.players.profile(name).about for name in ("blocked", "disabled", "unmarked", "closed")
    ]
    assert shown == ["", "", "", "I am closed."]
    assert [key for each in gone for key in redis.scan_iter(f"*presence:{each}")] == []


def test_the_list_reads_no_persons_account(service, ana, ben, cam, monkeypatch):
    wanted = {offline_bot(service, "robo").account().id, ana.account().id}
    read, recent = set(), Accounts.recent
    monkeypatch.setattr(
        Accounts, "recent", lambda own, who: read.add(who.account) or recent(own, who)
    )
    assert listed(ana) == [("robo", False)]
    assert read == wanted


def test_a_description_is_one_short_line_of_a_bots(service, ana, redis_url):
    with refused("INVALID_REQUEST", "Only a bot has a description"):
        ana.accounts.update(about="Hello", name="anna")
    assert ana.account().name == "ana"
    bot = offline_bot(service, "robo", " Likes\noaks. \x1b[2J ")
    about = bot.account().about
    assert about.startswith("Likes oaks. ")
    assert about.isprintable()
    with refused("TOO_LARGE", "at most 200 characters, not 201"):
        bot.accounts.update(about="a" * 201)
    own = json.loads("".join(bot.privacy.download()))["account"]
    assert (own["about"], "last_online" in own) == (about, True)

    report = ana.reports.send("", about="robo").report_id
    assert bot.accounts.update(about="").about == ""
    shown = operate("reports", report, ARBORETUM_REDIS=redis_url).stdout
    assert "The bot's description at the time:\n- Likes oaks." in shown


def test_the_commands_describe_and_list_a_bot(terminal, service, ana, ben, redis):
    assert "Likes oaks." in terminal.out("account", "--bot", "--about", "Likes oaks.")
    beat(redis, ana, ben, turns=0, rated=False)
    beat(redis, ana, ben, turns=0, rated=False, invite=["ben"], private=True)
    with program(service, service.tokens["ana"]):
        _, row, about = terminal.out("players", "--bots").splitlines()
        assert (row.split(), about) == (["ana", "online", "1", "1"], "  Likes oaks.")
    eventually(lambda: status(ben, "ana") is False)
    line = json.loads(terminal.out("players", "--bots", "--json"))
    assert (line["online"], line["about"], line["games"]) == (False, "Likes oaks.", 1)
    assert "Likes oaks. Status offline" in " ".join(terminal.out("profile").split())


def test_a_wrong_page_token_is_refused(service, ana):
    login = [("authorization", f"Bearer {service.tokens['ana']}")]
    with grpc.insecure_channel(service.address) as channel:
        for token in ("?", "é", "bgkJ"):
            request = ListPlayersRequest(bots=True, page_token=token)
            with pytest.raises(grpc.RpcError, match="page token"):
                PlayerServiceStub(channel).ListPlayers(request, metadata=login)
