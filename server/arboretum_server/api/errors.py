"""The status code and the stable reason for each kind of failure."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from google.protobuf.message import Message
from google.rpc import error_details_pb2
from grpc import StatusCode as Code

from arboretum.text.language import tr
from arboretum.v1 import errors_pb2 as reasons
from arboretum_server import refusals
from arboretum_server.bots.availability import BotUnavailable
from arboretum_server.notation import refusals as notation
from arboretum_server.rules import refusals as rules
from arboretum_server.store import errors as store
from arboretum_server.views.times import duration

_logger = logging.getLogger(__name__)

DOMAIN = "arboretum"
_LONGEST_FACT = 300
"""Facts travel in a header, of which a gRPC client takes 8 KiB."""

_Reason: TypeAlias = reasons.ErrorReason.ValueType
_BY_CODE: dict[Code, dict[type[rules.Refusal], _Reason]] = {
    Code.INVALID_ARGUMENT: {
        refusals.InvalidRequest: reasons.ERROR_REASON_INVALID_REQUEST,
        refusals.TooLarge: reasons.ERROR_REASON_TOO_LARGE,
        refusals.IncompleteMove: reasons.ERROR_REASON_INCOMPLETE_MOVE,
        rules.InvalidSetup: reasons.ERROR_REASON_INVALID_SETUP,
        rules.NoSuchSeat: reasons.ERROR_REASON_NO_SUCH_SEAT,
        notation.InvalidRecord: reasons.ERROR_REASON_INVALID_RECORD,
        notation.InvalidName: reasons.ERROR_REASON_INVALID_NAME,
        notation.UnreadableMove: reasons.ERROR_REASON_UNREADABLE_MOVE,
        notation.AmbiguousMove: reasons.ERROR_REASON_AMBIGUOUS_MOVE,
        notation.InvalidPosition: reasons.ERROR_REASON_INVALID_POSITION,
    },
    Code.FAILED_PRECONDITION: {
        refusals.TooFewPlayers: reasons.ERROR_REASON_TOO_FEW_PLAYERS,
        refusals.NotInLeague: reasons.ERROR_REASON_NOT_IN_LEAGUE,
        refusals.LeagueOver: reasons.ERROR_REASON_LEAGUE_OVER,
        refusals.LeagueNotStarted: reasons.ERROR_REASON_LEAGUE_NOT_STARTED,
        refusals.LeagueStarted: reasons.ERROR_REASON_LEAGUE_STARTED,
        rules.StillRunning: reasons.ERROR_REASON_STILL_RUNNING,
        rules.AlreadyStarted: reasons.ERROR_REASON_ALREADY_STARTED,
        rules.NotOverdue: reasons.ERROR_REASON_NOT_OVERDUE,
        rules.NoDeadline: reasons.ERROR_REASON_NO_DEADLINE,
        rules.NoTakeback: reasons.ERROR_REASON_NO_TAKEBACK,
        refusals.NoVacationLeft: reasons.ERROR_REASON_NO_VACATION_LEFT,
        refusals.HintNotAllowed: reasons.ERROR_REASON_HINT_NOT_ALLOWED,
        refusals.NotReviewed: reasons.ERROR_REASON_NOT_REVIEWED,
        BotUnavailable: reasons.ERROR_REASON_BOT_UNAVAILABLE,
        refusals.MailOff: reasons.ERROR_REASON_MAIL_OFF,
        refusals.NoConfirmedAddress: reasons.ERROR_REASON_NO_CONFIRMED_ADDRESS,
        refusals.PushOff: reasons.ERROR_REASON_PUSH_OFF,
        refusals.PasskeysOff: reasons.ERROR_REASON_PASSKEYS_OFF,
        refusals.SeveralAccounts: reasons.ERROR_REASON_SEVERAL_ACCOUNTS,
        refusals.PublicGame: reasons.ERROR_REASON_PUBLIC_GAME,
        rules.SeatTaken: reasons.ERROR_REASON_SEAT_TAKEN,
        rules.AlreadyLeft: reasons.ERROR_REASON_ALREADY_LEFT,
        rules.NotStarted: reasons.ERROR_REASON_NOT_STARTED,
        rules.GameOver: reasons.ERROR_REASON_GAME_OVER,
        rules.NotYourTurn: reasons.ERROR_REASON_NOT_YOUR_TURN,
        rules.WrongStep: reasons.ERROR_REASON_WRONG_STEP,
        rules.NothingToDraw: reasons.ERROR_REASON_NOTHING_TO_DRAW,
        rules.CardNotInHand: reasons.ERROR_REASON_CARD_NOT_IN_HAND,
        rules.CellNotFree: reasons.ERROR_REASON_CELL_NOT_FREE,
        refusals.HistoryChanged: reasons.ERROR_REASON_HISTORY_CHANGED,
    },
    Code.ALREADY_EXISTS: {
        refusals.NameTaken: reasons.ERROR_REASON_NAME_TAKEN,
        refusals.TokenInUse: reasons.ERROR_REASON_TOKEN_IN_USE,
        refusals.AddressInUse: reasons.ERROR_REASON_ADDRESS_IN_USE,
        rules.AlreadySeated: reasons.ERROR_REASON_ALREADY_SEATED,
    },
    Code.NOT_FOUND: {
        refusals.NoSuchPairing: reasons.ERROR_REASON_NO_SUCH_PAIRING,
        refusals.NoSuchPuzzle: reasons.ERROR_REASON_NO_SUCH_PUZZLE,
        refusals.NoSuchLeague: reasons.ERROR_REASON_NO_SUCH_LEAGUE,
        refusals.NoSuchAccount: reasons.ERROR_REASON_NO_SUCH_ACCOUNT,
        refusals.NoSuchInvitation: reasons.ERROR_REASON_NO_SUCH_INVITATION,
        refusals.NoSuchReplay: reasons.ERROR_REASON_NO_SUCH_REPLAY,
        store.NoSuchGame: reasons.ERROR_REASON_NO_SUCH_GAME,
    },
    Code.UNAUTHENTICATED: {refusals.NotLoggedIn: reasons.ERROR_REASON_NOT_LOGGED_IN},
    Code.PERMISSION_DENIED: {
        refusals.NotInvitable: reasons.ERROR_REASON_NOT_INVITABLE,
        refusals.RegistrationClosed: reasons.ERROR_REASON_REGISTRATION_CLOSED,
        refusals.NotOrganiser: reasons.ERROR_REASON_NOT_ORGANISER,
        refusals.NotYourSeat: reasons.ERROR_REASON_NOT_YOUR_SEAT,
        refusals.OriginNotAllowed: reasons.ERROR_REASON_ORIGIN_NOT_ALLOWED,
        refusals.TokenLimited: reasons.ERROR_REASON_TOKEN_LIMITED,
        refusals.WrongCode: reasons.ERROR_REASON_WRONG_CODE,
        refusals.WrongPasskey: reasons.ERROR_REASON_WRONG_PASSKEY,
        refusals.AccountDisabled: reasons.ERROR_REASON_ACCOUNT_DISABLED,
    },
    Code.RESOURCE_EXHAUSTED: {
        refusals.TooManyGames: reasons.ERROR_REASON_TOO_MANY_GAMES,
        refusals.TooManyStreams: reasons.ERROR_REASON_TOO_MANY_STREAMS,
        store.RateLimited: reasons.ERROR_REASON_RATE_LIMITED,
    },
    Code.OUT_OF_RANGE: {
        rules.NoSuchTurn: reasons.ERROR_REASON_NO_SUCH_TURN,
        refusals.NoSuchDecision: reasons.ERROR_REASON_NO_SUCH_DECISION,
    },
    Code.ABORTED: {refusals.StaleRevision: reasons.ERROR_REASON_STALE_REVISION},
    Code.UNAVAILABLE: {refusals.ServerStopping: reasons.ERROR_REASON_SERVER_STOPPING},
    Code.DATA_LOSS: {store.UnreadableLog: reasons.ERROR_REASON_UNREADABLE_LOG},
}
REFUSALS: dict[type[Exception], tuple[Code, _Reason]] = {
    kind: (code, reason) for code, kinds in _BY_CODE.items() for kind, reason in kinds.items()
}


@dataclass(eq=False)
class ApiError(Exception):
    code: Code
    message: str
    reason: _Reason = reasons.ERROR_REASON_UNSPECIFIED
    facts: Mapping[str, str] = field(default_factory=dict)
    wait: int = 0
    """Milliseconds until it is worth trying again."""

    def details(self) -> list[Message]:
        reason = reasons.ErrorReason.Name(self.reason)
        info = error_details_pb2.ErrorInfo(reason=reason, domain=DOMAIN, metadata=self.facts)
        retry = error_details_pb2.RetryInfo(retry_delay=duration(self.wait))
        return [info] * bool(self.reason) + [retry] * bool(self.wait)


def api_error(error: Exception) -> ApiError:
    if isinstance(error, rules.Refusal) and type(error) in REFUSALS:
        code, reason = REFUSALS[type(error)]
        facts = {name: value[:_LONGEST_FACT] for name, value in error.facts.items()}
        wait = error.wait if isinstance(error, store.RateLimited) else 0
        return ApiError(code, notation.worded(error), reason, facts, wait)
    if isinstance(error, store.StoreUnavailable):
        _logger.warning("A call failed because of Redis: %s", error)
        message = tr("The server can't use its store just now. Try again in a moment.")
        return ApiError(Code.UNAVAILABLE, message, reasons.ERROR_REASON_STORE_UNAVAILABLE)
    # The exception's own text could name a hidden card.
    _logger.error("A call failed.", exc_info=error)
    message = tr("Something went wrong in the server. Tell whoever runs it.")
    return ApiError(Code.INTERNAL, message, reasons.ERROR_REASON_INTERNAL)


def cannot_listen(address: str, flag: str = "--listen") -> store.CannotStart:
    return store.CannotStart(
        f"Can't listen on {address}: it is in use, or isn't an address of this machine. "
        f"Name another with {flag}."
    )
