"""The links in a letter: one plays a turn, and one unsubscribes."""

from urllib.error import HTTPError
from urllib.request import Request, urlopen

import grpc
import pytest

from arboretum.v1.game_service_pb2 import SubmitRequest
from arboretum.v1.game_service_pb2_grpc import GameServiceStub
from arboretum.v1.notice_service_pb2 import NOTICE_KIND_INVITATION, NOTICE_KIND_TURN
from arboretum_client import sdk
from arboretum_server.policy import SECOND
from tests.support.push import Subscription
from tests.support.service import refused, start_game
from tests.support.world import URL, code_in, link_in, opening, play_turn, text_of


@pytest.fixture(autouse=True)
def _page(world):
    world.serve_page()


def visit(world, letter):
    return sdk.Client(world.service.address, link_in(letter, "/turn#"))


def post(world, token):
    try:
        with urlopen(
            f"{world.service.url}/unsubscribe/{token}", b"List-Unsubscribe=One-Click"
        ) as r:
            return r.status
    except HTTPError as error:
        with error:
            return error.code


def test_a_link_plays_its_turn_and_then_only_answers_the_retry(world, ana, ben):
    game_id = world.game(ana, ben)
    letter = world.letter("ana")
    page, token = visit(world, letter), link_in(letter, "/turn#")
    assert token.startswith(f"{game_id}.")
    game = page.get(game_id)
    assert game == ana.get(game_id)
    for _ in range(3):
        game = page.submit(game, game.legal_actions[0]).game

    request = SubmitRequest(game_id=game_id, request_id="last", actions=game.legal_actions[:1])
    request.expected_revision, request.expected_tag = game.revision, game.tag
    with grpc.insecure_channel(world.service.address) as channel:
        submit, bearer = GameServiceStub(channel).Submit, [("authorization", f"Bearer {token}")]
        first = submit(request, metadata=bearer)
        play_turn(ben, game_id)
        assert opening(world.letter("ana")) == "It is your turn against ben."
        assert submit(request, metadata=bearer) == first

        # The id that was played must not carry a move into a later turn.
        game = ana.get(game_id)
        request.expected_revision, request.expected_tag = game.revision, game.tag
        request.actions[0].CopyFrom(game.legal_actions[0])
        with pytest.raises(grpc.RpcError, match="This turn is over"):
            submit(request, metadata=bearer)
    for call in (lambda: page.get(game_id), lambda: page.submit(game, game.legal_actions[0])):
        with refused("NOT_LOGGED_IN", "This turn is over"):
            call()


def test_a_link_does_nothing_else(world, ana, ben):
    game_id = world.game(ana, ben)
    letter = world.letter("ana")
    page, other = visit(world, letter), start_game(ben, ana)
    for call in (page.account, lambda: page.resign(game_id), lambda: page.get(other)):
        with refused("TOKEN_LIMITED"):
            call()
    with refused("NOT_YOUR_SEAT"):
        page.get(game_id, seat=2)
    reply_token = letter["Reply-To"].partition("+")[2].partition("@")[0]
    with refused("NOT_LOGGED_IN"):
        sdk.Client(world.service.address, f"{game_id}.{reply_token}").get(game_id)


def test_a_stream_ends_with_the_turn_and_a_link_with_the_address(world, ana, ben):
    game_id = world.game(ana, ben)
    stream = visit(world, world.letter("ana")).watch(game_id)
    next(stream)
    play_turn(ana, game_id)
    with refused("NOT_LOGGED_IN"):
        assert all(update.game.turn.number == 1 for update in stream)

    world.game(ana, ben)
    page = visit(world, world.letter("ana"))
    ana.notices.set_address("new@example.org")
    ana.notices.confirm(code_in(world.letter("new")))
    with refused("NOT_LOGGED_IN", "address has changed"):
        page.get(game_id)


def test_a_quoted_link_lets_a_reply_to_the_from_address_move_but_not_resign(world, ana, ben):
    game_id = world.game(ana, ben)
    letter = world.letter("ana")
    world.reply(letter, "resign", to="play@arboretum.test")
    assert opening(world.letter("ana")).startswith("Nothing was changed.")
    world.reply(letter, "draw deck", to="play@arboretum.test")
    assert opening(world.letter("ana")).startswith("You drew")
    assert len(ana.get(game_id).seats[0].hand) == 8
    assert ana.notices.get().mail_off == []


def test_stop_to_the_from_address_works_through_the_quoted_link(world, ana, ben):
    world.game(ana, ben)
    world.reply(world.letter("ana"), "stop", to="play@arboretum.test")
    assert ana.notices.get().mail_off


def test_unsubscribing_leaves_push_as_it_was(world, ana, ben, hooks):
    (device := Subscription(hooks.url)).subscribe(ana)
    ana.notices.switch([NOTICE_KIND_INVITATION], on=False)
    world.game(ana, ben)
    assert post(world, link_in(world.letter("ana"), "/unsubscribe/")) == 200
    assert ana.notices.get().push_off == [NOTICE_KIND_INVITATION]
    ben.create(invite=["ana"])
    world.game(ana, ben)
    ana.notices.switch([NOTICE_KIND_TURN], on=False)
    world.game(ana, ben)
    assert [device.decrypt(call.body)["kind"] for call in hooks.received] == ["turn", "turn"]
    assert world.letters("ana") == []


def test_unsubscribing_answers_in_the_browsers_language(world, ana, ben):
    world.game(ana, ben)
    url = f"{world.service.url}/unsubscribe/{link_in(world.letter('ana'), '/unsubscribe/')}"
    czech = {"Accept-Language": "cs-CZ,cs;q=0.9"}
    with urlopen(Request(url, b"", czech)) as page:
        assert page.headers["Content-Language"] == "cs"
        assert page.read().decode() == "Odběr e-mailů je zrušen.\n"
    with pytest.raises(HTTPError) as wrong:
        urlopen(Request(url[:-1], b"", czech))
    with wrong.value as page:
        assert page.read().decode().startswith("Tento odkaz nefunguje.")


def test_the_result_links_to_the_replay(world, ana, ben):
    ben.resign(game_id := start_game(ana, ben))
    assert f"{URL}/game/{game_id}/replay\n" in text_of(world.letter("ana"))


def test_one_click_unsubscribes_a_player_or_a_stranger(world, ana, ben):
    ana.create(invite=["dora@example.org"])
    stranger = link_in(world.letter("dora"), "/unsubscribe/")
    assert post(world, stranger[:-1]) == 404
    assert post(world, stranger) == 200
    ana.create(invite=["dora@example.org"])
    assert world.letters("dora") == []

    world.game(ana, ben)
    letter = world.letter("ana")
    token = link_in(letter, "/unsubscribe/")
    assert letter["List-Unsubscribe"].startswith(f"<{URL}/unsubscribe/{token}>, <mailto:")
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert post(world, token) == post(world, token) == 200
    start_game(ana, ben)
    world.wait(10 * SECOND)
    assert world.letters("ana") == []
