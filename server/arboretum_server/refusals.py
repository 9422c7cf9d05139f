"""Why a request is refused, other than by the rules of the game."""

from arboretum.text.language import phrase
from arboretum_server.rules.refusals import Refusal


class InvalidRequest(Refusal):
    pass


def wrong_page_token() -> InvalidRequest:
    return InvalidRequest(
        phrase("That page token isn't from this list. Leave it out to start again."),
        field="page_token",
    )


class TooLarge(Refusal):
    pass


class NotLoggedIn(Refusal):
    pass


class NameTaken(Refusal):
    pass


class TokenInUse(Refusal):
    pass


class NoSuchAccount(Refusal):
    pass


class TooManyGames(Refusal):
    pass


class NotYourSeat(Refusal):
    pass


class StaleRevision(Refusal):
    pass


class HistoryChanged(Refusal):
    pass


class ServerStopping(Refusal):
    pass


class NoVacationLeft(Refusal):
    pass


class MailOff(Refusal):
    pass


class WrongCode(Refusal):
    pass


class TooManyStreams(Refusal):
    pass


class HintNotAllowed(Refusal):
    pass


class NotReviewed(Refusal):
    pass


class NoSuchPuzzle(Refusal):
    pass


class NoSuchDecision(Refusal):
    pass


class IncompleteMove(Refusal):
    pass


class AccountDisabled(Refusal):
    pass


class OriginNotAllowed(Refusal):
    pass


class TokenLimited(Refusal):
    pass


class NoSuchReplay(Refusal):
    pass


class PublicGame(Refusal):
    pass


class NoSuchInvitation(Refusal):
    pass


class PushOff(Refusal):
    pass


class NoConfirmedAddress(Refusal):
    pass


class NoSuchLeague(Refusal):
    pass


class NotOrganiser(Refusal):
    pass


class LeagueStarted(Refusal):
    pass


class LeagueNotStarted(Refusal):
    pass


class LeagueOver(Refusal):
    pass


class NotInLeague(Refusal):
    pass


class TooFewPlayers(Refusal):
    pass


class NoSuchPairing(Refusal):
    pass


class RegistrationClosed(Refusal):
    pass


class NotInvitable(Refusal):
    pass


class PasskeysOff(Refusal):
    pass


class WrongPasskey(Refusal):
    pass


class SeveralAccounts(Refusal):
    pass


class AddressInUse(Refusal):
    pass
