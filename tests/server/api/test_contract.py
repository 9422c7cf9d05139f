"""What the protos' comments promise is what the server does."""

import re
from importlib import metadata
from pathlib import Path

import grpc
import pytest

from arboretum.v1 import server_service_pb2 as pb
from arboretum.v1.errors_pb2 import ErrorReason
from arboretum_client import sdk
from arboretum_server.api.errors import REFUSALS
from arboretum_server.policy import Policy
from tests.support.service import refused, running_service

PROTOS = {p.stem: p.read_text() for p in Path(pb.__file__).parent.glob("*.proto")}
COMMENT = r"((?: *//.*\n)+)"


def prose(comment):
    return " ".join(comment.replace("//", " ").split())


CALLS = {
    f"/arboretum.v1.{re.search(r'^service (.*) ', text, re.M)[1]}/{name}": prose(comment)
    for text in PROTOS.values()
    for comment, name in re.findall(COMMENT + r" *rpc (\w+)", text)
}


def test_each_call_says_how_to_repeat_it():
    assert len(CALLS) == sum(text.count("  rpc ") for text in PROTOS.values())
    assert [call for call, said in CALLS.items() if not re.search("retry|resume", said)] == []


def test_each_call_names_only_real_errors():
    named = re.findall(
        r"\b[A-Z_]{4,}\b", " ".join(s.partition("Errors")[2] for s in CALLS.values())
    )
    assert {f"ERROR_REASON_{name}" for name in named} - set(ErrorReason.keys()) == set()


def test_each_reason_has_the_status_code_that_its_comment_gives():
    found = re.findall(COMMENT + r" *(ERROR_REASON_\w+) =", PROTOS["errors"])
    promised = {name: prose(comment).partition(".")[0] for comment, name in found}
    sent = {ErrorReason.Name(reason): code.name for code, reason in REFUSALS.values()}
    assert sent.items() - promised.items() == set()


def test_a_call_needs_a_token_unless_it_says_otherwise(service):
    def answers_a_stranger(call):
        try:
            list(channel.unary_stream(call)(b"", timeout=30))
        except grpc.RpcError as error:
            return error.code() is not grpc.StatusCode.UNAUTHENTICATED
        return True

    with grpc.insecure_channel(service.address, [("grpc.enable_http_proxy", 0)]) as channel:
        opened = set(filter(answers_a_stranger, CALLS))
    assert opened == {call for call, said in CALLS.items() if "Needs no token" in said}


@pytest.mark.parametrize("option", ["go_package", "java_package", "csharp_namespace"])
def test_every_file_names_the_same_package(option):
    assert len({re.search(f"option {option} = (.*)", text)[1] for text in PROTOS.values()}) == 1


def test_the_server_tells_its_version_features_and_the_limits_in_force(redis_url):
    with running_service(redis_url, policy=Policy({"unfinished-games": 1}, heartbeat=1500)) as up:
        told, ana = sdk.Client(up.address).server(), up.player("ana")
        ana.create()
        with refused("TOO_MANY_GAMES"):
            ana.create()
    limits = {limit.name: limit for limit in told.limits}
    assert told.version == metadata.version("arboretum-online")
    assert told.features == [pb.FEATURE_WEBHOOKS, pb.FEATURE_PUSH]
    assert told.heartbeat.ToMilliseconds() == 1500
    assert (limits["unfinished-games"].most, limits["chat"].period.seconds) == (1, 60)
    comment = re.search(COMMENT + "message Limit ", PROTOS["server_service"])[1]
    assert set(re.findall(r'"([a-z-]+)"', comment)) == set(limits)
