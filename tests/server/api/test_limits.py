"""Each limit holds at the value that the operator gives it."""

from contextlib import contextmanager
from itertools import count

import grpc
import pytest
import typer

from arboretum.v1.game_service_pb2 import ListGamesRequest
from arboretum.v1.game_service_pb2_grpc import GameServiceStub
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_client import sdk
from arboretum_server.bots.coach.candidates import Advice, Candidate
from arboretum_server.bots.pool import Pool
from arboretum_server.bots.reviews.job import Reviewer
from arboretum_server.cli.options import read_limits
from arboretum_server.policy import QUOTAS, Policy
from arboretum_server.rules.commands import Draw
from arboretum_server.store.jobs import Done
from tests.server.maintenance.stock import give_address
from tests.support.mail import mail_servers
from tests.support.processes import eventually
from tests.support.service import play_on, refused, running_service, start_game
from tests.support.world import opening


class World:
    now = 1_800_000_000_000

    def __init__(self):
        self.numbers = count()

    def ended_game(self):
        return self.ana.resign(start_game(self.ana, self.ben)).id


@pytest.fixture(scope="module")
def mail():
    with mail_servers() as servers:
        yield servers


async def draw_at_once(_pool, *_):
    return Advice([Candidate((Draw(),), 0.5, ())], ())


async def put_off(*_):
    return Done()


@pytest.fixture
def limited(redis_url, mail, monkeypatch):
    monkeypatch.setattr(Pool, "run", draw_at_once)  # The hard bot is slow, and beside the point.
    monkeypatch.setattr(Reviewer, "review_further", put_off)

    @contextmanager
    def start(name, most):
        world = World()
        policy = Policy({name: most}, quiet=0)
        with running_service(
            redis_url, clock=lambda: world.now, policy=policy, mail=mail.settings
        ) as world.service:
            world.ana, world.ben = map(world.service.player, ("ana", "ben"))
            told = {limit.name: limit.most for limit in world.ana.server().limits}
            assert told[name] == most
            yield world

    return start


def chat(world):
    game_id = start_game(world.ana, world.ben)
    return lambda: world.ana.chat.send(game_id, "Hello")


def imports(world):
    return lambda: world.ana.replays.import_game(world.ana.replays.export(world.ended_game()).text)


def registrations(world):
    world.now += QUOTAS["registrations"].period
    return lambda: world.service.player(f"guest-{next(world.numbers)}")


def reviews(world):
    def review():
        game_id = start_game(world.ana, world.ben)
        play_on([world.ana], game_id, actions=1)
        world.ana.reviews.start(world.ben.resign(game_id).id)

    return review


def hints(world):
    return lambda: world.ana.reviews.hint(start_game(world.ana, bots=[BOT_LEVEL_EASY]))


RATES = {
    "reviews": reviews,
    "hints": hints,
    "registrations": registrations,
    "logins": lambda w: w.ana.accounts.login_code,
    "codes": lambda w: lambda: w.ana.notices.set_address(f"a{next(w.numbers)}@players.test"),
    "games": lambda w: w.ana.create,
    "imports": imports,
    "invitations": lambda w: lambda: w.ana.create(invite=["ben"]),
    "chat": chat,
    "costly": lambda w: lambda: w.ana.score("player Ana\nhand:"),
}


@pytest.mark.parametrize("name", RATES)
def test_a_rate_is_refused_until_the_time_that_the_refusal_names(limited, name):
    with limited(name, 2) as world:
        use = RATES[name](world)
        use(), use()
        with pytest.raises(sdk.RateLimited, match=r"most is 2 in .*Try again in \d") as caught:
            use()
        wait = round(caught.value.retry_after * 1000)
        assert wait == QUOTAS[name].period // 2
        world.now += wait - 10
        with refused("RATE_LIMITED"):
            use()
        world.now += 10
        use()


def test_a_rate_is_each_accounts_own_and_holds_across_servers(limited, redis_url):
    with limited("games", 1) as world:
        world.ana.create(), world.ben.create()
        same = {"clock": lambda: world.now, "policy": Policy({"games": 1})}
        with running_service(redis_url, **same) as other, refused("RATE_LIMITED"):
            sdk.Client(other.address, world.service.tokens["ana"]).create()


def test_unreadable_mail_stops_getting_answers_but_a_move_is_still_played(limited, mail, redis):
    def letters():
        return mail.to("loop@players.test")

    with limited("mail", 2) as world:
        give_address(world.ana, mail, "loop@players.test")
        game_id = start_game(world.ana, world.ben)
        turn = eventually(lambda: letters()[1:])[0]
        for text in ("what?", "eh?", "pardon?", "sorry?", "draw deck"):
            mail.reply(turn, text)
        world.now += Policy().mailbox_every
        eventually(lambda: world.ana.get(game_id).revision == 5)
        eventually(lambda: any("You drew" in opening(letter) for letter in letters()))
        # Her code, two refusals, the word that no more will come, and the move.
        assert len(list(redis.scan_iter("*:letter:*"))) == 5


def test_streams_are_capped_until_one_ends(limited):
    def opens():
        try:
            return next(world.ana.watch(game_id))
        except sdk.LimitReached:
            return None

    with limited("streams", 2) as world:
        game_id = start_game(world.ana, world.ben)
        streams = [world.ana.watch(game_id), world.ana.watch(game_id), world.ben.watch(game_id)]
        assert all(map(next, streams))
        with refused("TOO_MANY_STREAMS", "Try again when one has ended"):
            next(world.ana.watch(game_id))
        streams[0].close()
        eventually(opens)


def test_unfinished_games_are_capped_until_one_ends(limited):
    with limited("unfinished-games", 2) as world:
        first, _ = world.ana.create(), world.ana.create()
        with refused("TOO_MANY_GAMES", "Finish or resign one first"):
            world.ana.create()
        world.ana.resign(first.id)
        world.ana.create()


def test_vacation_days_are_capped(limited):
    with limited("vacation-days", 2) as world:
        with refused("NO_VACATION_LEFT"):
            world.ana.accounts.vacation(3)
        assert world.ana.accounts.vacation(2).vacation_days_left == 0


@pytest.mark.parametrize(("name", "call"), [("chat-text", "send"), ("notes", "set_notes")])
def test_a_text_is_counted_in_characters(limited, name, call):
    with limited(name, 3_000) as world:
        game_id, write = start_game(world.ana, world.ben), getattr(world.ana.chat, call)
        write(game_id, "\N{DECIDUOUS TREE}" * 3_000)
        with refused("TOO_LARGE", "at most 3,000 characters, not 3,001"):
            write(game_id, "x" * 3_001)


def test_a_page_is_cut_to_size_and_the_rest_follows(limited):
    with limited("page-size", 2) as world, grpc.insecure_channel(world.service.address) as channel:
        made = {world.ana.create().id for _ in range(5)}
        token = [("authorization", f"Bearer {world.service.tokens['ana']}")]
        page = GameServiceStub(channel).ListGames(ListGamesRequest(page_size=99), metadata=token)
        assert len(page.games) == 2
        assert {game.id for game in world.ana.games()} == made


def test_a_message_is_capped(limited):
    with limited("message-bytes", 2_000) as world:
        world.ana.score("player Ana\nhand:" + "\n" * 1_900)
        with pytest.raises(sdk.InvalidRequest, match="too large"):
            world.ana.score("player Ana\nhand:" + "\n" * 2_000)


@pytest.mark.parametrize("text", ["chat", "chat=0", "chat=-1", "chats=5", "page-size=251"])
def test_a_bad_setting_is_refused(text):
    with pytest.raises(typer.BadParameter):
        read_limits([text])
