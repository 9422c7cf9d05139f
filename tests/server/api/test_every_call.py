"""The refusal that each call gives, over gRPC and HTTP, against Ana's account and her game.

None may show her cards or change her data. tests/server/access says who is let in at all.
"""

import re
from datetime import timedelta
from types import SimpleNamespace

import grpc
import pytest

from arboretum.v1.cards_pb2 import Card
from arboretum_client import sdk
from arboretum_server.accounts import keys as account_keys
from arboretum_server.games import keys as game_keys
from arboretum_server.store import keys
from arboretum_server.store.games import codec
from arboretum_server.views.cards import CARDS
from tests.support.calls import OK, make
from tests.support.mail import mail_servers
from tests.support.service import running_service, service_over, start_game
from tests.support.stores import put_back, snapshot
from tests.system.stores.choices import direct_client

# A stranger tries a private game, and a spectator a public one. The revoked token was Ana's, and it
# is her turn. Her own column shows that the request is sound.
ROLES = ("no token", "revoked", "stranger", "spectator", "leaver", "opponent", "ana")
OUT, HIDDEN, SEAT, LEFT = "NOT_LOGGED_IN", "NO_SUCH_GAME", "NOT_YOUR_SEAT", "ALREADY_LEFT"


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
LEAGUE_ACTS += ("ExtendLeagueDeadline", "CreateNextSeason", "UpdateLeague")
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
    ("RenameToken", {"label": "Mine"}, accounts("INVALID_REQUEST", ana=OK)),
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
    ("GetInsights", {}, accounts()),
    ("ListInsightGames", {"list": "INSIGHT_LIST_MISTAKES"}, accounts()),
    ("UpdateProfileSettings", {"listed": True}, accounts()),
    ("GetPuzzle", {"number": 10**6}, anyone("NO_SUCH_PUZZLE")),
    ("TryPuzzle", {}, anyone("INVALID_REQUEST")),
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
    ("JoinGame", {}, game("SEAT_TAKEN", LEFT, "ALREADY_SEATED")),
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
    ("TakeBack", {"decline": True}, game(SEAT, LEFT, OK)),
    ("ClaimTimeout", {}, game(SEAT, LEFT, "NOT_OVERDUE")),
    ("GiveTime", {}, game(SEAT, LEFT, OK, "NO_DEADLINE")),
    ("Rematch", {}, game(SEAT, "STILL_RUNNING")),
    ("SendMessage", {"text": "Hello"}, game(SEAT, OK)),
    ("ListMessages", {}, game()),
    ("ReportGame", {"league_id": ""}, game()),
    ("GetRatingChanges", {}, game()),
    ("SetNotes", {"text": "Mine"}, game(SEAT, OK)),
    ("MarkSeen", {"message": 1, "result": True}, game()),
    ("GetNotes", {}, game()),
    *((call, {}, game()) for call in REPLAYS),
    *((call, {"viewpoint": SEAT_1}, game(SEAT, ana=OK)) for call in REPLAYS),
    *((call, {"viewpoint": OPEN}, game("STILL_RUNNING")) for call in REPLAYS),
    ("GetReplay", {}, game()),
    ("GetSharedReplay", {}, anyone("NO_SUCH_REPLAY")),
    *((call, {}, game("STILL_RUNNING")) for call in LINKS),
    ("ExportGame", {}, game()),
    ("ExportPublicGames", {"last_day": "2000-01-01"}, accounts()),
    ("GetExamples", {}, game("STILL_RUNNING")),
    ("DeleteImport", {}, game("INVALID_REQUEST")),
    ("SetComment", {"text": "Mine"}, game(SEAT, "STILL_RUNNING")),
    ("ListComments", {}, game()),
    ("ForkGame", {}, game("STILL_RUNNING")),
    ("StartReview", SEAT_1, game("STILL_RUNNING")),
    ("ListReviews", {}, game()),
    ("GetDecision", SEAT_1, game("NOT_REVIEWED")),
    ("JudgeMove", SEAT_1, game("NOT_REVIEWED")),
    ("GetHint", {}, game(SEAT, LEFT, "HINT_NOT_ALLOWED")),
    ("GetHint", SEAT_1, game(SEAT, ana="HINT_NOT_ALLOWED")),
]


@pytest.fixture(scope="module")
def mail():
    with mail_servers() as servers:
        yield servers


def seat_three(ana, ben, cam, private):
    game_id = start_game(ana, ben, cam, invite=["ben", "cam"], private=private, clock=timedelta(1))
    ana.chat.set_notes(game_id, "Her plan")
    return cam.resign(game_id)


@pytest.fixture(scope="module")
def club(session_redis, mail):
    """The accounts, a private game and a public one. Each test begins with a copy."""
    with direct_client(session_redis) as redis:
        redis.flushall()
        with running_service(session_redis, mail=mail.settings) as service:
            *players, _ = map(service.player, ("ana", "ben", "cam", "dee"))
            ana, tokens = players[0], service.tokens | {"revoked": sdk.new_token()}
            tokens |= {"opponent": tokens["ben"], "leaver": tokens["cam"]}
            tokens |= dict.fromkeys(("stranger", "spectator"), tokens["dee"])
            with sdk.Client(service.address) as device:
                hers = device.log_in("ana", ana.accounts.login_code().code, tokens["revoked"]).id
                kept, spare = device.accounts.tokens()
                ana.accounts.revoke(spare.id)
            games = {private: seat_three(*players, private) for private in (True, False)}
        redis.delete(keys.pulse())  # Or the time until each test would be an outage.
        dumps = snapshot(redis)
    return SimpleNamespace(tokens=tokens, hers=hers, kept=kept, games=games, dumps=dumps)


@pytest.fixture(params=["grpc", "json"])
def service(request, redis, redis_url, mail, club):
    put_back(redis, club.dumps)
    with service_over(
        request.param, redis_url, mail=mail.settings, private_webhooks=True, heartbeat=0.01
    ) as running:
        yield running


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
def test_who_may_make_a_call(service, redis, club, call, fields, expected):
    tokens, hers, games = club.tokens, club.hers, dict(club.games)
    ana, ben, cam = (sdk.Client(service.address, tokens[name]) for name in ("ana", "ben", "cam"))

    def her_data(game_id):
        return redis.get(account_keys.account(hers)), redis.hget(game_keys.notes(game_id), hers)

    outcomes = []
    with grpc.insecure_channel(service.address) as channel:
        for role in ROLES:
            private = role != "spectator"
            view = games[private]
            if redis.xlen(keys.log(view.id)) != view.revision:
                view = games[private] = seat_three(ana, ben, cam, private)
            context = {"game_id": view.id, "source": {"game_id": view.id}, "request_id": role}
            context |= {"expected_revision": view.revision, "expected_tag": view.tag}
            before, context["token_id"] = her_data(view.id), club.kept.id
            outcome, (answer, *_) = make(channel, call, fields, context, tokens.get(role))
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
