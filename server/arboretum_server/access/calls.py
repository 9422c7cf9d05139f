"""Which credential may make which call. Each call's row names one `Access`."""

from enum import Enum, auto
from typing import Any, NamedTuple

from arboretum.text.language import Phrase, phrase
from arboretum_server.accounts.authentication import Caller
from arboretum_server.refusals import NotLoggedIn, NotYourSeat, TokenLimited
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account


class Access(Enum):
    ALWAYS = auto()
    """What it takes to log in, on every kind of server."""
    ANYONE = auto()
    """It tells nothing of any member, unless the request brings a secret that it checks."""
    VISITOR = auto()
    """It shows what is public. That takes a token only on a closed server, and a secret none."""
    READ = auto()
    """Any token. One that works in a single game must name that game."""
    READ_OWN = auto()
    """Any token. The handler itself keeps to `Caller.only_game`."""
    READ_OR_RECORD = auto()
    """As READ. On an open server, also anyone whose request brings a record and names no game."""
    PLAY = auto()
    """A token that may play in the game that the request names."""
    CREATE = auto()
    """A token that may play in any game."""
    OWNER = auto()
    """Only a token with no limit."""


class Audience(Enum):
    """Whom a server is for."""

    OPEN = auto()
    CLOSED = auto()
    """Registration is closed, so what is public is so only to accounts."""
    PRIVATE = auto()
    """One user's own, whose port every program on the computer can reach."""


class Visitor(NamedTuple):
    """Whoever makes a call that heeds a token, but may need none."""

    caller: Caller | None
    sees_public: bool
    refusal: Refusal | None = None
    """Why their token counts for nothing. They are told only if they are refused."""

    @property
    def person(self) -> Person | None:
        return self.caller.person if self.caller else None


_WITHOUT_TOKEN = (Access.ANYONE, Access.VISITOR, Access.READ_OR_RECORD)
_TURN_LINK_CALLS = {
    f"GameService.{name}"
    for name in ("Submit", "GetGame", "WatchGame", "Preview", "ListPlacements", "DescribeGame")
}


def access_for(access: Access, audience: Audience, request: Any, has_token: bool) -> Access:
    """What a call needs on this server, and with this request."""
    if audience is Audience.PRIVATE and access in _WITHOUT_TOKEN:
        return Access.OWNER
    if access is Access.READ_OR_RECORD and request.source.HasField("record"):
        if audience is Audience.CLOSED and not has_token:
            raise NotLoggedIn(
                phrase("This server replays records only for its members. Log in first.")
            )
        return Access.ANYONE if audience is Audience.OPEN else Access.READ_OWN
    return access


def require_scope(caller: Caller, access: Access, request: Any) -> None:
    if not (scope := caller.scope):
        return
    source = request.source if access is Access.READ_OR_RECORD else request
    if access is Access.OWNER:
        why = phrase(
            "This token is limited, and can't be used for the account's settings or tokens, to "
            "share or to run a league. Use another."
        )
    elif access in (Access.PLAY, Access.CREATE) and not scope.plays:
        why = phrase("This token is limited, and may only read. Use another.")
    elif (
        scope.game
        and access is not Access.READ_OWN
        and (access is Access.CREATE or getattr(source, "game_id", "") != scope.game)
    ):
        why = phrase(
            "This token is limited, and works only in game {game}. Use another.", game=scope.game
        )
    else:
        return
    raise _limited(why, scope)


def plays_any_game(caller: Caller) -> bool:
    """Only such a token can answer invitations, so only its stream makes a bot online."""
    return not caller.scope or (caller.scope.plays and not caller.scope.game)


def require_turn_link_may(name: str, request: Any, scope: Account.Scope, seat: int) -> None:
    if name not in _TURN_LINK_CALLS or request.game_id != scope.game:
        why = phrase("This link only plays one turn of its game. For anything else, log in.")
        raise _limited(why, scope)
    if request.seat not in (0, seat):
        raise NotYourSeat(
            phrase("This link is only for seat {seat}.", seat=seat), seat=request.seat
        )


def visitor(
    caller: Caller | None, refusal: Refusal | None, audience: Audience, request: Any
) -> Visitor:
    sees_public = caller is not None or audience is Audience.OPEN
    if not sees_public:
        refusal = refusal or NotLoggedIn(
            phrase(
                "This server shows its games and leagues only to its members. Log in, or ask a "
                "player for a link."
            )
        )
        if not getattr(request, "secret", ""):
            raise refusal
    return Visitor(caller, sees_public, refusal)


def _limited(why: Phrase, scope: Account.Scope) -> TokenLimited:
    facts = {"permission": "PERMISSION_PLAY" if scope.plays else "PERMISSION_READ"}
    return TokenLimited(why, **facts, **({"game_id": scope.game} if scope.game else {}))
