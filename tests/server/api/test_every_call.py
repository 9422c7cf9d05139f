"""Every call, made by everybody who might try it, against Ana's account and her game."""

import re
from datetime import timedelta

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status

from arboretum.v1.account_service_pb2 import PERMISSION_PLAY, PERMISSION_READ
from arboretum.v1.cards_pb2 import Card
from arboretum_client import sdk
from arboretum_server.accounts import keys as account_keys
from arboretum_server.games import keys as game_keys
from arboretum_server.store import codec, keys
from arboretum_server.views.cards import CARDS
from tests.support.connect import METHODS, path
from tests.support.mail import mail_servers
from tests.support.service import service_over, start_game

# A stranger tries a private game, and a spectator a public one. The revoked token was Ana's, and it
# is her turn. Her own column shows that the request is sound.
ROLES = ("no token", "revoked", "stranger", "spectator", "leaver", "opponent", "ana")
OK, OUT, HIDDEN, SEAT, LEFT = "OK", "NOT_LOGGED_IN", "NO_SUCH_GAME", "NOT_YOUR_SEAT", "ALREADY_LEFT"


def anyone(outcome=OK):
    return (outcome,) * 7


def accounts(outcome=OK, ana=None):
    return (OUT, OUT, *[outcome] * 4, ana or outcome)


def game(spectator=OK, leaver=None, opponent=None, ana=None):
    """Each is by default the same as the one before."""
    leaver = leaver or spectator
    opponent = opponent or leaver
    return OUT, OUT, HIDDEN, spectator, leaver, opponent, ana or opponent


MOVE, SEAT_1, OPEN = {"text": "draw deck"}, {"seat": 1}, {"open": True}
REPLAYS = ("GetFrame", "ListFrames", "ListEvents")
LINKS = ("GetReplayLink", "CreateReplayLink", "WithdrawReplayLink")
LEAGUE_READS = ("GetLeague", "ListLeaguePairings", "ListLeagueHistory", "ExportLeague")
LEAGUE_ACTS = ("JoinLeague", "LeaveLeague", "StartLeague", "RemoveLeaguePlayer", "CancelLeague")
LEAGUE_ACTS += ("ExtendLeagueDeadline", "CreateNextSeason")
TABLE = [
    ("GetServer", {}, anyone()),
    ("ScorePosition", {"text": "player Ana\nhand:"}, anyone()),
    ("Register", {"name": "ANA", "token": sdk.new_token()}, anyone("NAME_TAKEN")),
    ("SendLoginCode", {"name": "ben"}, (*anyone()[:5], "RATE_LIMITED", "RATE_LIMITED")),
    ("LogIn", {"name": "ana", "code": "0", "token": sdk.new_token()}, anyone("WRONG_CODE")),
    ("GetAccount", {}, accounts()),
    ("UpdateAccount", {"is_bot": True}, accounts()),
    ("SetVacation", {"days": 1}, accounts()),
    ("DeleteAccount", {"name": "ana"}, accounts("INVALID_REQUEST", ana=OK)),
    ("CreateLoginCode", {}, accounts()),
    (
        "CreateToken",
        {"token": "short", "permission": 1, "game_id": ""},
        accounts("INVALID_REQUEST"),
    ),
    ("ListTokens", {}, accounts()),
    ("RevokeToken", {}, accounts()),
    ("GetNotices", {}, accounts()),
    ("SetAddress", {"address": "new@players.test"}, accounts()),
    ("ConfirmAddress", {"code": "0"}, accounts("WRONG_CODE")),
    ("SetWebhook", {}, accounts()),
    ("SetPush", {}, accounts()),
    ("SwitchNotices", {}, accounts()),
    ("GetPrivacy", {}, accounts()),
    ("Block", {"name": "nobody"}, accounts("NO_SUCH_ACCOUNT")),
    ("Unblock", {"name": "ana"}, accounts()),
    ("SetInviters", {"inviters": 1}, accounts()),
    ("DownloadData", {}, accounts()),
    ("GetProfile", {"name": "ana"}, accounts()),
    ("ListPlayers", {}, accounts()),
    ("GetProfileSettings", {}, accounts()),
    ("UpdateProfileSettings", {"listed": True}, accounts()),
    ("GetInvitation", {"invitation": "?"}, anyone("NO_SUCH_INVITATION")),
    ("GetInvitationLink", {}, game(SEAT, "NO_SUCH_INVITATION")),
    ("CreateGame", {}, accounts()),
    ("ImportGame", {"text": "?"}, accounts("INVALID_RECORD")),
    ("ListGames", {}, accounts()),
    ("WatchGames", {"from_start": True}, accounts()),
    *((call, {}, anyone("NO_SUCH_LEAGUE")) for call in LEAGUE_READS),
    ("ListLeagues", {}, accounts()),
    ("ListLeagues", {"shelf": 2}, anyone()),
    ("CreateLeague", {"name": "Cup"}, accounts()),
    *((call, {}, accounts("NO_SUCH_LEAGUE")) for call in LEAGUE_ACTS),
    ("InviteToLeague", {"names": ["ben"]}, accounts("NO_SUCH_LEAGUE")),
    ("CorrectLeagueResult", {"no_result": True}, accounts("NO_SUCH_LEAGUE")),
    ("JoinGame", {}, game("SEAT_TAKEN", "ALREADY_SEATED")),
    ("GetGame", {}, game()),
    ("GetGame", SEAT_1, game(SEAT, ana=OK)),
    ("WatchGame", {}, game()),
    ("WatchGame", SEAT_1, game(SEAT, ana=OK)),
    *((call, MOVE, game(SEAT, LEFT, "NOT_YOUR_TURN", OK)) for call in ("Submit", "Preview")),
    *((call, MOVE | SEAT_1, game(SEAT, ana=OK)) for call in ("Submit", "Preview")),
    ("ListPlacements", {}, game(SEAT, LEFT, OK)),
    ("ListPlacements", SEAT_1, game(SEAT, ana=OK)),
    ("DescribeGame", {}, game()),
    ("DescribeGame", SEAT_1, game(SEAT, ana=OK)),
    ("Resign", {}, game(SEAT, LEFT, OK)),
    ("Resign", SEAT_1, game(SEAT, ana=OK)),
    ("CallOff", {"play_on": True}, game(SEAT, LEFT, OK)),
    ("ClaimTimeout", {}, game(SEAT, LEFT, "NOT_OVERDUE")),
    ("GiveTime", {}, game(SEAT, LEFT, OK, "NO_DEADLINE")),
    ("Rematch", {}, game(SEAT, "STILL_RUNNING")),
    ("SendMessage", {"text": "Hello"}, game(SEAT, OK)),
    ("ListMessages", {}, game()),
    ("ReportGame", {}, game()),
    ("GetRatingChanges", {}, game()),
    ("SetNotes", {"text": "Mine"}, game(SEAT, OK)),
    ("GetNotes", {}, game()),
    *((call, {}, game()) for call in REPLAYS),
    *((call, {"viewpoint": SEAT_1}, game(SEAT, ana=OK)) for call in REPLAYS),
    *((call, {"viewpoint": OPEN}, game("STILL_RUNNING")) for call in REPLAYS),
    ("GetReplay", {}, game()),
    ("GetSharedReplay", {}, anyone("NO_SUCH_REPLAY")),
    *((call, {}, game("STILL_RUNNING")) for call in LINKS),
    ("ExportGame", {}, game()),
    ("ForkGame", {}, game("STILL_RUNNING")),
    ("StartReview", SEAT_1, game("STILL_RUNNING")),
    ("ListReviews", {}, game()),
    ("GetDecision", SEAT_1, game("NOT_REVIEWED")),
    ("JudgeMove", SEAT_1, game("NOT_REVIEWED")),
    ("GetHint", {}, game(SEAT, LEFT, "HINT_NOT_ALLOWED")),
    ("GetHint", SEAT_1, game(SEAT, ana="HINT_NOT_ALLOWED")),
]


def test_every_call_is_in_the_table():
    assert {call for call, _, _ in TABLE} == set(METHODS)


@pytest.fixture(scope="module")
def mail():
    with mail_servers() as servers:
        yield servers


@pytest.fixture(params=["grpc", "json"])
def service(request, redis_url, mail):
    with service_over(
        request.param, redis_url, mail=mail.settings, private_webhooks=True
    ) as running:
        yield running


def make(channel, call, fields, context, token):
    """The outcome, and the first message. `context` fills in the fields that the call has."""
    method = METHODS[call]
    asked, answered = map(GetMessageClass, (method.input_type, method.output_type))
    usual = {name: context[name] for name in method.input_type.fields_by_name if name in context}
    stub = (channel.unary_stream if method.server_streaming else channel.unary_unary)(
        path(call),
        asked.SerializeToString,
        answered.FromString,
    )
    try:
        metadata = [("authorization", f"Bearer {token}")] if token else []
        answer = stub(asked(**usual | fields), metadata=metadata)
        return OK, next(answer) if method.server_streaming else answer
    except grpc.RpcError as error:
        status, info = rpc_status.from_call(error), ErrorInfo()
        status.details[0].Unpack(info)
        return info.reason.removeprefix("ERROR_REASON_"), status


def cards_in(message):
    """Each as `O5`, whether it is there as a message or in a text."""
    if isinstance(message, Card):
        yield from (str(card) for card, same in CARDS.items() if same == message)
    for field, value in message.ListFields():
        for part in value if field.is_repeated else [value]:
            if field.message_type:
                yield from cards_in(part)
            elif isinstance(part, str):
                yield from re.findall(r"\b[A-Z][1-8]\b", part)


@pytest.mark.parametrize(("call", "fields", "expected"), TABLE, ids=[row[0] for row in TABLE])
def test_who_may_make_a_call(service, redis, ana, ben, cam, call, fields, expected):
    service.player("dee")
    tokens = service.tokens | {"revoked": sdk.new_token()}
    tokens |= {"opponent": tokens["ben"], "leaver": tokens["cam"]}
    tokens |= dict.fromkeys(("stranger", "spectator"), tokens["dee"])
    with sdk.Client(service.address) as device:
        hers = device.log_in("ana", ana.accounts.login_code().code, tokens["revoked"]).id
        kept, spare = device.accounts.tokens()
        ana.accounts.revoke(spare.id)

    def seat_three(private):
        invite = ["ben", "cam"]
        game_id = start_game(ana, ben, cam, invite=invite, private=private, clock=timedelta(1))
        ana.chat.set_notes(game_id, "Her plan")
        return cam.resign(game_id)

    def her_data(game_id):
        return redis.get(account_keys.account(hers)), redis.hget(game_keys.notes(game_id), hers)

    outcomes, view = [], None
    with grpc.insecure_channel(service.address) as channel:
        for role in ROLES:
            private = role != "spectator"
            if not view or view.setup.private != private or ben.get(view.id).tag != view.tag:
                view = seat_three(private)
            context = {"game_id": view.id, "source": {"game_id": view.id}, "request_id": role}
            context |= {"expected_revision": view.revision, "expected_tag": view.tag}
            before, context["token_id"] = her_data(view.id), kept.id
            outcome, answer = make(channel, call, fields, context, tokens.get(role))
            outcomes.append(outcome)
            assert outcome == OK or redis.xlen(keys.log(view.id)) == view.revision
            if role == "ana":
                break
            assert her_data(view.id) == before
            if not (outcome == OK and call == "Resign"):  # which ends the game
                seed = codec.decode(redis.xrange(keys.log(view.id))[0][1][b"event"]).setup.seed
                assert not any(x in answer.SerializeToString() for x in (seed, b"Her plan"))
                shown = answer.update.game.id if call == "WatchGames" and outcome == OK else ""
                own = cards_in(ben.get(shown or view.id).seats[1]) if role == "opponent" else []
                assert set(cards_in(answer)) <= set(own)
    assert dict(zip(ROLES, outcomes, strict=True)) == dict(zip(ROLES, expected, strict=True))


READS = {"GetAccount", "ListGames", "WatchGames", "GetProfileSettings"}
READS_ACROSS_GAMES = {"GetProfile", "ListPlayers"}
READS_OF_A_GAME = {"GetGame", "WatchGame", "Preview", "ListMessages", "GetNotes", "ExportGame"}
READS_OF_A_GAME |= {"ListReviews", "ListPlacements", "DescribeGame", *REPLAYS}
READS_OF_A_GAME |= {"GetDecision", "GetReplay", "GetRatingChanges"}
PLAYS = {"JoinGame", "Submit", "Resign", "ClaimTimeout", "GiveTime", "SendMessage", "SetNotes"}
PLAYS |= {"ReportGame", "CallOff", "StartReview", "GetHint", "JudgeMove", "GetInvitationLink"}
PLAYS |= {*LINKS}
CREATIONS = {"CreateGame", "Rematch", "ImportGame", "ForkGame"}
CREATIONS |= {"CreateLeague", "InviteToLeague", "CorrectLeagueResult", *LEAGUE_ACTS}
OPEN_TO_ALL = {"GetServer", "ScorePosition", "Register", "SendLoginCode", "LogIn", "GetInvitation"}
OPEN_TO_ALL |= {"GetSharedReplay", "ListLeagues", *LEAGUE_READS}


@pytest.mark.parametrize(
    ("permission", "limited_to", "allowed"),
    [
        (PERMISSION_READ, None, READS | READS_ACROSS_GAMES | READS_OF_A_GAME),
        (PERMISSION_READ, "this", READS | READS_OF_A_GAME),
        (PERMISSION_READ, "another", READS),
        (PERMISSION_PLAY, None, READS | READS_ACROSS_GAMES | READS_OF_A_GAME | PLAYS | CREATIONS),
        (PERMISSION_PLAY, "this", READS | READS_OF_A_GAME | PLAYS),
        (PERMISSION_PLAY, "another", READS),
    ],
)
def test_which_calls_a_limited_token_may_make(
    service, redis, ana, ben, permission, limited_to, allowed
):
    games = {None: "", "this": start_game(ana, ben), "another": start_game(ana, ben)}
    token, view = sdk.new_token(), ana.get(games["this"])
    ana.accounts.create_token(token, permission, game_id=games[limited_to])
    context = {"game_id": view.id, "source": {"game_id": view.id}, "request_id": "1"}
    context |= {"expected_revision": view.revision, "expected_tag": view.tag}
    account = redis.get(key := account_keys.account(ana.account().id))
    with grpc.insecure_channel(service.address) as channel:
        outcomes = {call: make(channel, call, f, context, token)[0] for call, f, _ in TABLE}
    assert {
        c for c, outcome in outcomes.items() if outcome != "TOKEN_LIMITED"
    } == allowed | OPEN_TO_ALL
    assert redis.get(key) == account
    if "Submit" not in allowed:
        assert ana.get(view.id) == view
