"""Every call, by every kind of caller, on every kind of game, on an open and a closed server.

A row says which credential a call needs, and which part in the game or league. The expected
callers are worked out from that here, without the server's own rules.
"""

from itertools import product

import grpc
import pytest

from arboretum.v1.account_service_pb2 import PERMISSION_PLAY
from arboretum_client import sdk
from arboretum_server.policy import QUOTAS, Policy, RegistrationMode
from tests.server.access.scenes import (
    ACCOUNTS,
    CALLERS,
    CHAT,
    COMMENT,
    LIMITED,
    LINKS,
    NOTES,
    REASON,
    Club,
)
from tests.support.calls import OK, make, parts_of
from tests.support.connect import METHODS
from tests.support.service import running_service

# Credentials.
ANYONE = "anyone"
RECORD = "anyone on an open server, and any token on a closed one"
VISITOR = "a secret, a token that may look at it, or on an open server nothing"
ANY_TOKEN = "any token"
READ = "a token that works in the game that is named, or else in all"
TURN_READ = "the same, or a turn link"
PLAY = "the same, if it may play"
TURN_PLAY = "the same, or a turn link, to play"
CREATE = "a token that may play in every game"
FULL = "a token with no limit"

# Parts.
NONE = "none"
SEES = "may see the game"
PLAYS = "has a seat or an invitation"
SITS = "has a seat"
OWNS = "has a seat or an invitation, or imported it"
LINKS_COMMENTS = "the same, though whoever may see a running game is told that it runs"
WAS_THERE = "may see the game, or once sat in it"
REPLAYS = "may replay it with no part in it"
INVITATION = "has the invitation"
SEES_LEAGUE = "may see the league"
REPORTS_LEAGUE = "may see the league, or was removed from it"
ORGANISES = "organises the league"

MOVE, RECORD_OF = {"text": "draw deck"}, {"source": {"record": "?"}}
COMMENTED = {"with_comments": True}
REPLAY_CALLS = ("GetReplay", "GetFrame", "ListFrames", "ListEvents", "GetExamples")
TABLE = [
    ("GetServer", {}, ANYONE, NONE),
    ("ScorePosition", {"text": "player X\nhand:"}, ANYONE, NONE),
    ("Register", {"name": "", "token": sdk.new_token()}, ANYONE, NONE),
    ("SendLoginCode", {"name": "Nobody"}, ANYONE, NONE),
    ("LogIn", {"name": "Nobody", "code": "0", "token": sdk.new_token()}, ANYONE, NONE),
    ("GetAccount", {}, ANY_TOKEN, NONE),
    ("UpdateAccount", {}, FULL, NONE),
    ("SetVacation", {}, FULL, NONE),
    ("DeleteAccount", {"name": "Nobody"}, FULL, NONE),
    ("CreateLoginCode", {}, FULL, NONE),
    ("CreateToken", {"token": "short", "permission": 1}, FULL, SEES),
    ("ListTokens", {}, FULL, NONE),
    ("RevokeToken", {}, FULL, NONE),
    ("RenameToken", {}, FULL, NONE),
    ("CheckRegistrationCode", {}, ANYONE, NONE),
    *((call, {}, ANYONE, NONE) for call in ("BeginPasskeyLogin", "LogInWithPasskey")),
    *((f"{verb}Passkey", {}, FULL, NONE) for verb in ("Begin", "Add", "Rename", "Remove")),
    ("ListPasskeys", {}, FULL, NONE),
    ("GetNotices", {}, FULL, NONE),
    ("SetAddress", {"address": "?"}, FULL, NONE),
    ("ConfirmAddress", {"code": "0"}, FULL, NONE),
    ("SetWebhook", {}, FULL, NONE),
    ("SetPush", {}, FULL, NONE),
    ("SwitchNotices", {}, FULL, NONE),
    ("GetPrivacy", {}, FULL, NONE),
    ("Block", {"name": "Nobody"}, FULL, NONE),
    ("Unblock", {"name": "Nobody"}, FULL, NONE),
    ("SetInviters", {"inviters": 1}, FULL, NONE),
    ("DownloadData", {}, FULL, NONE),
    ("GetProfile", {"name": ACCOUNTS["rival"]}, READ, NONE),
    ("ListPlayers", {}, READ, NONE),
    ("ExportPublicGames", {"last_day": "2000-01-01"}, READ, NONE),
    ("GetProfileSettings", {}, READ, NONE),
    ("GetInsights", {}, READ, NONE),
    ("ListInsightGames", {"list": "INSIGHT_LIST_UNSCORED"}, READ, NONE),
    ("UpdateProfileSettings", {}, FULL, NONE),
    ("CreateGame", {"players": 9}, CREATE, NONE),
    ("ImportGame", {"text": "?"}, CREATE, NONE),
    ("ListGames", {}, ANY_TOKEN, NONE),
    ("ListGames", {"shelf": "SHELF_ENDED"}, ANY_TOKEN, NONE),
    ("ListGames", {"shelf": "SHELF_LOBBY"}, ANY_TOKEN, NONE),
    ("WatchGames", {"from_start": True}, ANY_TOKEN, NONE),
    *((call, RECORD_OF, RECORD, NONE) for call in REPLAY_CALLS),
    ("CreateLeague", {"name": ""}, FULL, NONE),
    ("ListLeagues", {"shelf": "LEAGUE_SHELF_MINE"}, READ, NONE),
    ("ListLeagues", {"shelf": "LEAGUE_SHELF_STARTED"}, VISITOR, NONE),
    ("GetPuzzle", {}, VISITOR, NONE),
    ("TryPuzzle", {"give_up": True}, VISITOR, NONE),
    ("GetInvitation", {}, ANYONE, INVITATION),
    ("GetInvitationLink", {}, PLAY, PLAYS),
    ("ListInvitedAddresses", {}, FULL, SEES),
    ("GetGame", {}, TURN_READ, SEES),
    ("GetGame", {"seat": "own"}, TURN_READ, SITS),
    ("WatchGame", {"after_message": 0}, TURN_READ, SEES),
    ("WatchGame", {"seat": "own"}, TURN_READ, SITS),
    ("DescribeGame", {}, TURN_READ, SEES),
    ("ListPlacements", {}, TURN_READ, SITS),
    ("Preview", MOVE, TURN_READ, SITS),
    ("Submit", MOVE, TURN_PLAY, SITS),
    ("GetHint", {}, PLAY, SITS),
    ("ClaimTimeout", {}, PLAY, SITS),
    ("GiveTime", {}, PLAY, SITS),
    ("CallOff", {"play_on": True}, PLAY, SITS),
    ("TakeBack", {"decline": True}, PLAY, SITS),
    ("Rematch", {}, CREATE, SITS),
    ("SendMessage", {"text": "Hello"}, PLAY, PLAYS),
    ("ListMessages", {}, READ, SEES),
    ("MarkSeen", {"message": 1}, PLAY, SEES),
    ("GetNotes", {}, READ, SEES),
    ("ReportGame", {"league_id": ""}, PLAY, WAS_THERE),
    ("GetRatingChanges", {}, READ, SEES),
    *((call, {}, READ, SEES) for call in REPLAY_CALLS),
    ("ExportGame", {}, READ, SEES),
    ("ForkGame", {"turn": 99}, CREATE, SEES),
    ("GetSharedReplay", {}, VISITOR, REPLAYS),
    ("GetReplayLink", {}, FULL, SEES),
    ("CreateReplayLink", {}, FULL, SEES),
    ("ListComments", {}, READ, SEES),
    ("GetReplay", COMMENTED, READ, SEES),
    ("ExportGame", COMMENTED, READ, SEES),
    ("GetReplayLink", COMMENTED, FULL, LINKS_COMMENTS),
    ("CreateReplayLink", COMMENTED, FULL, LINKS_COMMENTS),
    ("SetComment", {"text": COMMENT}, PLAY, OWNS),
    ("StartReview", {"seat": 9}, PLAY, SEES),
    ("ListReviews", {}, READ, SEES),
    ("GetDecision", {"seat": 1}, READ, SEES),
    ("JudgeMove", {"seat": 1}, PLAY, SEES),
    ("GetLeague", {"cross_table": True}, VISITOR, SEES_LEAGUE),
    ("ListLeaguePairings", {}, VISITOR, SEES_LEAGUE),
    ("ListLeagueHistory", {}, VISITOR, SEES_LEAGUE),
    ("ExportLeague", {}, VISITOR, SEES_LEAGUE),
    ("JoinLeague", {}, CREATE, SEES_LEAGUE),
    ("InviteToLeague", {"names": [ACCOUNTS["invited"]]}, FULL, ORGANISES),
    ("UpdateLeague", {"name": ""}, FULL, ORGANISES),
    ("StartLeague", {}, FULL, ORGANISES),
    ("RemoveLeaguePlayer", {"player": "Nobody"}, FULL, ORGANISES),
    ("ExtendLeagueDeadline", {"pairing": 9}, FULL, ORGANISES),
    ("CorrectLeagueResult", {"pairing": 9, "no_result": True}, FULL, ORGANISES),
    ("CorrectLeagueResult", {"pairing": 9, "undo": True}, FULL, ORGANISES),
    ("ReportGame", {"game_id": "", "about": "Nobody"}, CREATE, REPORTS_LEAGUE),
    ("ReportGame", {"game_id": "", "league_id": "", "about": "Nobody"}, CREATE, NONE),
    ("CreateNextSeason", {}, FULL, ORGANISES),
]
# These change what there is to learn, or who may do what. So they come last.
UPSETTING = [
    ("SetNotes", {"text": "Other notes"}, PLAY, PLAYS),
    ("JoinGame", {}, PLAY, SEES),
    ("Resign", {}, PLAY, PLAYS),
    ("WithdrawReplayLink", {}, FULL, SEES),
    ("WithdrawReplayLink", COMMENTED, FULL, LINKS_COMMENTS),
    ("DeleteImport", {}, FULL, SEES),
    ("ReplaceLeagueLink", {}, FULL, ORGANISES),
    ("LeaveLeague", {}, CREATE, SEES_LEAGUE),
    ("CancelLeague", {}, FULL, ORGANISES),
]
TELL_OF_GAMES = ("DownloadData", "GetProfile")
REFUSALS = {"NOT_LOGGED_IN", "TOKEN_LIMITED", "NOT_YOUR_SEAT", "NOT_ORGANISER"}
REFUSALS |= {"NO_SUCH_GAME", "NO_SUCH_REPLAY", "NO_SUCH_LEAGUE"}
"""Any other error comes from a call that was let in."""


def test_every_call_has_a_row():
    assert {row[0] for row in TABLE + UPSETTING} == set(METHODS)


def role_of(caller):
    """The account, if any, for which the caller's token stands."""
    if caller == "turn link":
        return "player"
    return LIMITED[caller][0] if caller in LIMITED else caller if caller in ACCOUNTS else None


def has_credential(caller, needed, names_game, scene, closed):
    if needed == ANYONE or (needed == RECORD and not closed):
        return True
    if caller == "turn link":
        works = "turn link" in scene.tokens and not scene.ended
        return works and needed in (TURN_READ, TURN_PLAY)
    if caller not in LIMITED:
        return caller in ACCOUNTS
    _, permission, game = LIMITED[caller]
    plays, here = permission == PERMISSION_PLAY, not game or (game == "this" and names_game)
    return {
        RECORD: True,
        ANY_TOKEN: True,
        READ: here,
        TURN_READ: here,
        PLAY: plays and here,
        TURN_PLAY: plays and here,
        CREATE: plays and not game,
        FULL: False,
    }[needed]


def is_let_in(caller, call, needed, part, scene, closed):
    role, fields = role_of(caller), METHODS[call].input_type.fields_by_name
    names_game, public = "game_id" in fields or "source" in fields, not scene.private
    if needed == VISITOR:
        role = role if has_credential(caller, READ, names_game, scene, closed) else None
        public = (public or part == NONE) and bool(role or not closed)
    elif not has_credential(caller, needed, names_game, scene, closed):
        return False
    sees = public or role in scene.seated + scene.invited + scene.owners
    link = caller if caller in scene.secrets else None
    return {
        NONE: needed != VISITOR or public,
        SEES: sees,
        PLAYS: role in scene.seated + scene.invited,
        SITS: role in scene.seated,
        OWNS: role in scene.seated + scene.invited + scene.owners,
        LINKS_COMMENTS: role in scene.seated + scene.owners if scene.ended else sees,
        WAS_THERE: sees or role in scene.were_there,
        REPLAYS: scene.ended and (public or link in ("replay link", "comments link")),
        INVITATION: link == "invitation",
        SEES_LEAGUE: public or role in scene.members or link == "league link",
        REPORTS_LEAGUE: public or role in (*scene.members, "left"),
        ORGANISES: role == "organiser",
    }[part]


def attempt(channel, scene, caller, call, fields):
    context = {"game_id": scene.game_id, "source": {"game_id": scene.game_id}}
    context |= {"league_id": scene.league_id, "request_id": sdk.new_token()}
    context |= {"expected_revision": scene.view.revision, "expected_tag": scene.view.tag}
    if caller in LINKS:
        secret = (scene.secrets | scene.dead).get(caller, "0" * 20)
        context |= {"secret": secret, "invitation": secret}
    if fields.get("seat") == "own":
        fields = fields | {"seat": scene.view.viewer_seat or 1}
    outcome, answers = make(channel, call, fields, context, scene.tokens.get(caller))
    let_in = outcome not in REFUSALS and (call, outcome) != ("GetInvitation", "NO_SUCH_INVITATION")
    if call == "Submit" and outcome == OK:
        scene.view = answers[0].game
    return let_in, outcome, answers


def learned_from(answers, scene):
    data = b"".join(answer.SerializeToString() for answer in answers)
    texts = {"chat": CHAT, "notes": NOTES, "reason": REASON, "names": ACCOUNTS["rival"]}
    texts["comment"] = COMMENT
    texts["link"] = scene.secrets.get("league link")
    learned = {what for what, text in texts.items() if text and text.encode() in data}
    players = [part for answer in answers for part in parts_of(answer, "Player")]
    learned |= {
        "chat" for answer in answers if getattr(answer, "report_id", "") and answer.messages
    }
    return learned | {"vacation" for player in players if player.HasField("away_until")}


def who_may_learn(scene, closed):
    readers = {c for c in CALLERS if has_credential(c, READ, True, scene, closed)}
    watchers = {c for c in CALLERS if has_credential(c, TURN_READ, True, scene, closed)}
    players = {c for c in watchers if role_of(c) in scene.seated + scene.invited}
    writers = {c for c in readers if role_of(c) == "player"}
    return {
        "chat": players & readers,
        "notes": {c for c in readers if role_of(c) in scene.seated},
        "comment": writers | {"comments link"} if scene.ended else set(),
        "reason": players if scene.has_reason else set(),
        "vacation": set() if scene.ended else players,
        "link": {"organiser", "league link"} if "league link" in scene.secrets else set(),
    }


def cases():
    """Each makes over a thousand calls. The quick ones have every row of the table between them."""
    quick = ("running-public-open", "league-private-closed")
    kinds = ("waiting", "running", "annulled", "imported", "league")
    for kind, game, server in product(kinds, ("private", "public"), ("open", "closed")):
        name = f"{kind}-{game}-{server}"
        marks = () if name in quick else pytest.mark.slow
        yield pytest.param(kind, game == "private", server == "closed", id=name, marks=marks)


@pytest.mark.parametrize(("kind", "private", "closed"), list(cases()))
def test_who_may_make_each_call_and_what_they_learn(redis, redis_url, mail, kind, private, closed):
    def serving(registration):
        most = {name: 10**6 for name, quota in QUOTAS.items() if quota.period}
        policy = Policy(most, heartbeat=10, registration=registration)
        return running_service(redis_url, mail=mail.settings, policy=policy)

    with serving(RegistrationMode.OPEN) as service:
        club = Club(service, mail, redis, redis_url)
    with (
        serving(RegistrationMode.INVITE if closed else RegistrationMode.OPEN) as service,
        grpc.insecure_channel(service.address) as channel,
    ):
        club.move_to(service)
        scene, wrong = club.set(kind, private), []
        learned = {what: set() for what in ("names", *who_may_learn(scene, closed))}
        for row in TABLE + UPSETTING:
            call, fields, needed, part = row
            if part in (SEES_LEAGUE, REPORTS_LEAGUE, ORGANISES) and not scene.league_id:
                continue
            if (
                part == NONE
                and needed != ANY_TOKEN
                and call not in TELL_OF_GAMES
                and kind != "league"
            ):
                continue  # It makes no difference which game there is.
            for caller in CALLERS:
                let_in, outcome, answers = attempt(channel, scene, caller, call, fields)
                if let_in != is_let_in(caller, call, needed, part, scene, closed):
                    wrong.append(f"{call} {fields} by {caller}: {outcome}")
                if row in TABLE:
                    for what in learned_from(answers, scene):
                        learned[what].add(caller)
                elif outcome == OK and call != "SetNotes":
                    scene = club.set(kind, private)

    assert wrong == []
    names = learned.pop("names")
    assert learned == who_may_learn(scene, closed)
    assert "player" in names
    if closed:
        assert {caller for caller in names if not role_of(caller)} == set(scene.secrets)
