import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from grpc_status import rpc_status

from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.errors_pb2 import ErrorReason
from arboretum.v1.game_service_pb2_grpc import GameServiceStub
from arboretum_client import sdk
from arboretum_server.api import errors
from arboretum_server.games.play import Moves
from arboretum_server.rules.refusals import Refusal
from arboretum_server.store import keys
from arboretum_server.views.cards import CARDS
from tests.support.service import refused, start_game

BAD = grpc.StatusCode.INVALID_ARGUMENT
DRAW = {"draw_deck": {}}


@pytest.mark.parametrize(
    ("call", "fields", "code", "reason"),
    [
        ("CreateGame", {"request_id": ""}, BAD, "INVALID_REQUEST"),
        ("CreateGame", {"request_id": "x" * 129}, BAD, "TOO_LARGE"),
        ("CreateGame", {"players": 2**32 - 1}, BAD, "INVALID_SETUP"),
        ("CreateGame", {"players": 2, "bots": [1, 1]}, BAD, "INVALID_SETUP"),
        ("CreateGame", {"starter": 3}, BAD, "INVALID_SETUP"),
        ("CreateGame", {"bots": [99]}, BAD, "INVALID_REQUEST"),
        ("CreateGame", {"invite": ["ben"] * 1000}, BAD, "TOO_LARGE"),
        ("CreateGame", {"seed": "x" * 201}, BAD, "TOO_LARGE"),
        ("CreateGame", {"invite": ["x" * 99_999]}, grpc.StatusCode.NOT_FOUND, "NO_SUCH_ACCOUNT"),
        ("JoinGame", {"random_value": bytes(65)}, BAD, "TOO_LARGE"),
        ("JoinGame", {"seat": 2}, grpc.StatusCode.FAILED_PRECONDITION, "SEAT_TAKEN"),
        ("GetGame", {"game_id": "*}" * 9_999}, grpc.StatusCode.NOT_FOUND, "NO_SUCH_GAME"),
        ("GetGame", {"game_id": "0" * 12}, grpc.StatusCode.NOT_FOUND, "NO_SUCH_GAME"),
        ("GetGame", {"seat": 9}, BAD, "NO_SUCH_SEAT"),
        ("GetGame", {"seat": 2}, grpc.StatusCode.PERMISSION_DENIED, "NOT_YOUR_SEAT"),
        ("ListGames", {"page_token": "next"}, BAD, "INVALID_REQUEST"),
        ("Submit", {}, BAD, "INVALID_REQUEST"),
        ("Submit", {"text": "draw deck", "actions": [DRAW]}, BAD, "INVALID_REQUEST"),
        ("Submit", {"text": "draw deck", "expected_tag": ""}, BAD, "INVALID_REQUEST"),
        ("Submit", {"actions": [{}]}, BAD, "INVALID_REQUEST"),
        ("Submit", {"actions": [{"discard": {"card": {"value": 9}}}]}, BAD, "INVALID_REQUEST"),
        ("Submit", {"actions": [DRAW] * 5}, BAD, "TOO_LARGE"),
        ("Submit", {"text": "x" * 1001}, BAD, "TOO_LARGE"),
        ("Submit", {"text": "pass"}, BAD, "UNREADABLE_MOVE"),
        ("Submit", {"text": "draw 2"}, BAD, "AMBIGUOUS_MOVE"),
        ("Submit", {"actions": [DRAW] * 3}, grpc.StatusCode.FAILED_PRECONDITION, "WRONG_STEP"),
        (
            "Submit",
            {"text": "draw deck", "expected_revision": 3},
            grpc.StatusCode.ABORTED,
            "STALE_REVISION",
        ),
        ("ScorePosition", {"text": "O1"}, BAD, "INVALID_POSITION"),
        ("ScorePosition", {"text": "\n" * 20_001}, BAD, "TOO_LARGE"),
    ],
)
def test_a_bad_request_gets_its_code_and_reason_and_changes_nothing(
    service, ana, ben, call, fields, code, reason
):
    game = ana.get(start_game(ana, ben))
    kind = getattr(pb, f"{call}Request")
    usual = {
        "game_id": game.id,
        "request_id": "r",
        "expected_revision": 4,
        "expected_tag": game.tag,
    }
    usual = {name: value for name, value in usual.items() if name in kind.DESCRIPTOR.fields_by_name}
    metadata = [("authorization", f"bearer {service.tokens['ana']}")]
    with grpc.insecure_channel(service.address) as channel, pytest.raises(grpc.RpcError) as caught:
        getattr(GameServiceStub(channel), call)(kind(**usual | fields), metadata=metadata)

    info = ErrorInfo()
    rpc_status.from_call(caught.value).details[0].Unpack(info)
    assert (caught.value.code(), info.reason, info.domain) == (
        code,
        f"ERROR_REASON_{reason}",
        "arboretum",
    )
    assert [ana.get(each.id) for each in ana.games()] == [game]


@pytest.mark.parametrize(
    ("move", "facts"),
    [
        ("plant O1 at 0,0", {"step": "STEP_FIRST_DRAW"}),
        ([Action(draw_pile={"seat": 2})], {"pile": "2"}),
        ("draw 2", {"text": "draw 2", "choices": "draw deck"}),
        ("draw deck; draw deck; plant {held} at 4,5", {"card": "{held}", "cell": "4,5"}),
        ("draw deck; draw deck; plant {other} at 0,0", {"card": "{other}"}),
        ("x" * 1001, {"most": "1000", "size": "1001"}),
        ("x" * 1000, {"text": "x" * 300}),
    ],
)
def test_a_refusal_carries_its_facts(ana, ben, move, facts):
    game = ana.get(start_game(ana, ben))
    held, other = (
        next(str(own) for own, sent in CARDS.items() if sent == view.seats[at].hand[0])
        for at, view in enumerate([game, ben.get(game.id)])
    )
    with pytest.raises(sdk.ArboretumError) as caught:
        ana.submit(game, move.format(held=held, other=other) if isinstance(move, str) else move)
    assert caught.value.facts == {k: v.format(held=held, other=other) for k, v in facts.items()}


def test_a_move_out_of_turn_is_told_whose_turn_it_is(ana, ben):
    with pytest.raises(sdk.Refused, match=r"ana \(seat 1\) is to draw") as caught:
        ben.submit(ben.get(start_game(ana, ben)), "draw deck")
    assert caught.value.facts == {"seat": "1", "step": "STEP_FIRST_DRAW"}


def test_a_huge_message_is_refused_and_not_retried(ana):
    with pytest.raises(sdk.InvalidRequest, match="too large"):
        ana.score("x" * 300_000)


def test_every_refusal_has_a_reason_of_its_own_and_every_reason_is_used():
    assert set(errors.REFUSALS) == set(Refusal.__subclasses__())
    used = [ErrorReason.Name(reason) for _, reason in errors.REFUSALS.values()]
    others = ["ERROR_REASON_UNSPECIFIED", "ERROR_REASON_STORE_UNAVAILABLE", "ERROR_REASON_INTERNAL"]
    assert sorted(used + others) == sorted(ErrorReason.keys())


def test_a_fault_in_the_server_gives_nothing_away(ana, monkeypatch, caplog):
    async def broken(*_):
        raise ValueError("the top card is O8")

    monkeypatch.setattr(Moves, "look", broken)
    with refused("INTERNAL", "^Something went wrong in the server. Tell whoever runs it.$"):
        ana.get("0" * 12)
    assert "the top card is O8" in caplog.text


def test_a_damaged_log_affects_only_its_own_game(ana, ben, redis):
    damaged, sound = start_game(ana, ben), start_game(ana, ben)
    redis.set(keys.log(damaged), "not a stream")
    with refused("UNREADABLE_LOG"):
        ana.get(damaged)
    assert ana.submit(ana.get(sound), "draw deck").game.revision == 5


def test_health_and_reflection_need_no_token(service):
    with grpc.insecure_channel(service.address) as channel:
        health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        reflected = ProtoReflectionDescriptorDatabase(channel)
        assert health.status == health.SERVING
        assert set(reflected.get_services()) == {
            "arboretum.v1.AccountService",
            "arboretum.v1.ChatService",
            "arboretum.v1.CommentService",
            "arboretum.v1.GameService",
            "arboretum.v1.InsightService",
            "arboretum.v1.InvitationService",
            "arboretum.v1.LeagueService",
            "arboretum.v1.NoticeService",
            "arboretum.v1.PasskeyService",
            "arboretum.v1.PlayerService",
            "arboretum.v1.PrivacyService",
            "arboretum.v1.PuzzleService",
            "arboretum.v1.ReportService",
            "arboretum.v1.ServerService",
            "arboretum.v1.ReplayService",
            "arboretum.v1.ReviewService",
            "grpc.health.v1.Health",
            "grpc.reflection.v1alpha.ServerReflection",
        }
        for name in reflected.get_services():
            assert reflected.FindFileContainingSymbol(name).service
