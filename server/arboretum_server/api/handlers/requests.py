"""From the API's messages to the rules' types. Anything malformed is refused here."""

from collections.abc import Mapping
from datetime import date
from typing import TypeVar

from google.protobuf.duration_pb2 import Duration

from arboretum.text.language import Phrase, phrase
from arboretum.v1 import game_service_pb2, replay_service_pb2, setup_pb2
from arboretum.v1.review_service_pb2 import JudgeMoveRequest
from arboretum_server import limits
from arboretum_server.accounts.language import read_language
from arboretum_server.accounts.presence import BotPresence
from arboretum_server.games import (
    ALL_TIME,
    USUAL,
    Fork,
    GameFilter,
    GameOptions,
    Move,
    Outcome,
    PublicFilter,
    Query,
    Shelf,
    Taker,
    Viewpoint,
)
from arboretum_server.notation.text import quoted
from arboretum_server.policy import DAY
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.cards import PLAYER_COUNTS
from arboretum_server.rules.results import DeclineReason
from arboretum_server.rules.setup import Bot, Clock, Guest, Options
from arboretum_server.rules.sight import Hindsight
from arboretum_server.store.entries import StreamPosition
from arboretum_server.views.cards import read_action
from arboretum_server.views.players import BOT_LEVELS
from arboretum_server.views.scores import DECLINE_REASONS

_K = TypeVar("_K")
_V = TypeVar("_V")

_BOTS = {number: Bot(level) for level, number in BOT_LEVELS.items()}
_SHELVES = {game_service_pb2.Shelf.Value(f"SHELF_{shelf.name}"): shelf for shelf in Shelf}
_SHELVES[game_service_pb2.SHELF_UNSPECIFIED] = Shelf.UNFINISHED
_OUTCOMES = {game_service_pb2.GAME_OUTCOME_UNSPECIFIED: None} | {
    game_service_pb2.GameOutcome.Value(f"GAME_OUTCOME_{each.name}"): each for each in Outcome
}
_DECLINE_REASONS = {number: reason for reason, number in DECLINE_REASONS.items()}
_PRESENCES = {game_service_pb2.BOT_PRESENCE_UNSPECIFIED: None} | {
    game_service_pb2.BotPresence.Value(f"BOT_PRESENCE_{each.name}"): each for each in BotPresence
}


def game_options(request: game_service_pb2.CreateGameRequest) -> GameOptions:
    return GameOptions(
        request.players or None,
        list(request.invite),
        [_bot(level) for level in request.bots],
        options(request.options),
        request.starter or None,
        request.seed,
        Clock(length(request.clock.per_turn), request.clock.strict, request.clock.skip_weekends)
        if request.HasField("clock")
        else None,
        request.private if request.HasField("private") else None,
        request.link,
        request.rated,
        request.takebacks if request.HasField("takebacks") else None,
        request.guest_language and read_language(request.guest_language, "guest_language"),
    )


def query(request: game_service_pb2.ListGamesRequest) -> Query:
    shelf = known(_SHELVES, request.shelf, phrase("This server has no such shelf."))
    return Query(
        shelf,
        request.page_size,
        request.page_token,
        request.opponent,
        request.id_prefix,
        request.boards,
        _game_filter(request),
    )


def _game_filter(request: game_service_pb2.ListGamesRequest) -> GameFilter:
    outcome = known(_OUTCOMES, request.outcome, phrase("This server knows no such result."))
    players = _players_or_any(request.players)
    start, end = (
        1000 * time.seconds + time.nanos // 10**6 for time in (request.start_time, request.end_time)
    )
    if not request.HasField("end_time"):
        end = ALL_TIME.stop
    elif request.HasField("start_time") and end <= start:
        raise InvalidRequest(phrase("The last date can't be before the first."), field="end_time")
    start, end = (min(max(time, 0), ALL_TIME.stop) for time in (start, end))
    return GameFilter(outcome, players, range(start, end), request.counted)


def public_filter(request: replay_service_pb2.ExportPublicGamesRequest) -> PublicFilter:
    start = _midnight(request.first_day, "first_day") if request.first_day else 0
    end = _midnight(request.last_day, "last_day") + DAY if request.last_day else ALL_TIME.stop
    if request.first_day and request.last_day and end <= start:
        raise InvalidRequest(phrase("The last date can't be before the first."), field="last_day")
    return PublicFilter(request.player, _players_or_any(request.players), range(max(start, 0), end))


def _midnight(day: str, field: str) -> int:
    try:
        return (date.fromisoformat(day) - date(1970, 1, 1)).days * DAY
    except ValueError:
        why = phrase("{text} isn't a date. Write one such as 2026-12-01.", text=quoted(day))
        raise InvalidRequest(why, field=field) from None


def _players_or_any(players: int) -> int:
    if players and players not in PLAYER_COUNTS:
        raise InvalidRequest(phrase("A game has two, three or four players."), field="players")
    return players


def cursors(request: game_service_pb2.WatchGamesRequest) -> dict[str, StreamPosition]:
    limits.CURSORS.check(request.cursors)
    return {c.game_id: StreamPosition(c.revision, c.tag) for c in request.cursors}


def stream_id(text: str) -> str:
    limits.STREAM_ID.check(text)
    return text


def length(message: Duration) -> int:
    limits.clock(time := message.seconds * 1000)
    return time


def known(values: Mapping[_K, _V], number: _K, refusal: Phrase, **facts: str) -> _V:
    if number not in values:
        raise InvalidRequest(refusal, **facts)
    return values[number]


def fork(request: replay_service_pb2.ForkGameRequest) -> Fork:
    limits.SEATS.check(request.seats)
    return Fork(request.game_id, request.turn, list(map(_taker, request.seats)), request.reshuffle)


def _taker(seat: replay_service_pb2.ForkGameRequest.Seat) -> Taker:
    if seat.HasField("bot"):
        return _bot(seat.bot)
    if seat.HasField("invite"):
        return seat.invite
    return Guest.BY_LINK if seat.link else None


def viewpoint(message: replay_service_pb2.Viewpoint) -> Viewpoint:
    if message.open:
        return Hindsight.OPEN
    return None if message.spectator else message.seat or USUAL


def _bot(level: setup_pb2.BotLevel.ValueType) -> Bot:
    if level not in _BOTS:
        raise InvalidRequest(
            phrase("This server's bot levels are: {levels}.", levels=", ".join(BOT_LEVELS))
        )
    return _BOTS[level]


def decline_reason(request: game_service_pb2.ResignRequest) -> DeclineReason | None:
    why = phrase("This server doesn't know that reason for declining. Leave it out.")
    return known(_DECLINE_REASONS, request.reason, why, field="reason")


def bot_presence(request: game_service_pb2.WatchGamesRequest) -> BotPresence | None:
    why = phrase("This server doesn't know that kind of presence for a bot.")
    return known(_PRESENCES, request.bot, why, field="bot")


def options(message: setup_pb2.Options) -> Options:
    cancels = message.one_cancels_eight or not message.HasField("one_cancels_eight")
    return Options(cancels, message.opening_discards)


def move(
    request: game_service_pb2.SubmitRequest | game_service_pb2.PreviewRequest | JudgeMoveRequest,
) -> Move:
    if bool(request.actions) == bool(request.text):
        raise InvalidRequest(
            phrase('Give a move, as either actions or a text such as "draw deck".')
        )
    limits.MOVE_TEXT.check(request.text)
    limits.ACTIONS.check(request.actions)
    return request.text or tuple(map(read_action, request.actions))
