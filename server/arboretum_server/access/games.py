"""Who may see a game, its chat and its players' affairs, and which seat is theirs."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from arboretum.text.language import Phrase, phrase
from arboretum_server.refusals import HistoryChanged, NotYourSeat
from arboretum_server.rules.events import (
    Annulled,
    DeadlineMoved,
    Delay,
    Discarded,
    Ended,
    Event,
    SeatFreed,
    TookBack,
)
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import AlreadyLeft
from arboretum_server.rules.results import CancelCause
from arboretum_server.rules.seating import require_seat
from arboretum_server.rules.setup import Origin, Person, Player
from arboretum_server.rules.sight import viewers_for
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.games.events import EventStore, no_such_game
from arboretum_server.store.games.ids import read_game_id
from arboretum_server.store.games.log import Log, extended
from arboretum_server.store.games.summaries import Summary


async def load_for(events: EventStore, person: Person, game_id: str) -> Log:
    return admitted(await events.load(read_game_id(game_id)), person)


def admitted(log: Log, person: Person) -> Log:
    """The log as that person may know it. To an outsider, a private game is the same as none."""
    game = log.game
    if person in game.players or person in owners(game) or game.invitations_of(person):
        return log
    if game.setup.private and left_before_deal(log, person):
        raise NoSuchGame(
            phrase("You have left game {game_id}, which is private.", game_id=log.game_id)
        )
    if game.setup.private:
        raise no_such_game(log.game_id)
    return for_outsiders(log)


def admitted_since(log: Log, person: Person, revision: int) -> Log:
    """For a watcher who has the log up to there. One who left since is shown their leaving."""
    if log.game.setup.private and revision and person not in log.game.players:
        for entry in reversed(log.entries[revision:]):
            if isinstance(entry.event, SeatFreed) and entry.event.person == person:
                return log.until(entry.revision)
    return admitted(log, person)


def left_before_deal(log: Log, person: Person) -> bool:
    """Such a person may report it, since what was said before the deal may be why they left."""
    return any(isinstance(e.event, SeatFreed) and e.event.person == person for e in log.entries)


def owners(game: Game) -> list[Person]:
    """Those who may share it: its players, or whoever imported it. A league's organiser isn't."""
    return [game.setup.creator] if game.setup.origin is Origin.IMPORTED else game.people


def require_commenter(game: Game, person: Person) -> None:
    if person not in owners(game):
        raise NotYourSeat(phrase("You can comment only on a game that you played or imported."))


def for_outsiders(log: Log) -> Log:
    """Without why it was annulled, and without a deadline that tells when a vacation ends."""
    result = log.game.result
    annulled = result and result.cancellation and result.cancellation.cause is CancelCause.ANNULLED
    return _for_outsiders(log) if annulled or _has_deadlines(log) else log


def _has_deadlines(log: Log) -> bool:
    return any(isinstance(entry.event, DeadlineMoved) for entry in log.entries)


@lru_cache(maxsize=64)
def _for_outsiders(log: Log) -> Log:
    entries, away = [], False
    for entry in log.entries:
        event = entry.event
        if isinstance(event, DeadlineMoved) and (away := away or event.cause is Delay.VACATION):
            event = replace(event, deadline=0)
        if isinstance(event, Discarded) or (isinstance(event, TookBack) and event.reopens_turn):
            away = False
        entries.append(entry._replace(event=_without_reason(event)))
    return extended(log.game_id, None, entries)


def _without_reason(event: Event) -> Event:
    if isinstance(event, Annulled):
        return Annulled("")
    why = event.result.cancellation if isinstance(event, Ended) else None
    if isinstance(event, Ended) and why and why.cause is CancelCause.ANNULLED:
        return replace(event, result=event.result._replace(cancellation=why._replace(note="")))
    return event


def is_player(game: Game, person: Person) -> bool:
    """Only a player reads or writes the chat, in a public game too.

    Once a game is cancelled before its deal, that is no longer whoever left it or hadn't answered.
    """
    if game.dealt:
        return person in game.players
    if not game.result:
        return person in game.people
    why = game.result.cancellation
    gone = why.seats if why and why.cause is CancelCause.LEFT else ()
    stayed = set(game.seats_of(person)).difference(gone)
    return bool(stayed) or (person == game.setup.creator and person in game.people)


def is_listed_player(game: Summary, person: Person) -> bool:
    """The same for a listed game, but that of an ended one only those who took a seat count."""
    if not game.ending:
        return game.involves(person)
    why = game.cancellation
    gone = why.seats if why and why.cause is CancelCause.LEFT else ()
    return any(s.player == person and n not in gone for n, s in enumerate(game.seats, 1))


def require_player(game: Game, person: Person, refusal: Phrase) -> None:
    if not is_player(game, person):
        raise NotYourSeat(refusal)


def opponents_in(game: Game, reader: Person | None) -> list[Player | None]:
    """Those of whom the reader may know when they are back from vacation.

    Inviting somebody doesn't make them an opponent, and a game that is over has none.
    """
    players = game.players
    if game.result or not reader or not (reader in players or is_player(game, reader)):
        return []
    return [*players, None if game.setup.pairing else game.setup.creator]


def opponents_among(games: Iterable[Summary], reader: Person) -> list[Player | None]:
    """The same, for a list of games."""
    return [
        who
        for game in games
        if game.involves(reader) and not game.ending
        for who in (*(seat.player for seat in game.seats), None if game.pairing else game.creator)
    ]


def viewer_for(game: Game, person: Person, seat: int | None) -> int | None:
    """The seat named, or else the caller's own. A stranger and a leaver are spectators."""
    seats = viewers_for(game, person)
    if seat is not None:
        require_seat(game, seat)
        if game.place(seat).player != person:
            raise NotYourSeat(
                phrase("Seat {seat} isn't yours. Leave the seat out to use your own.", seat=seat),
                seat=seat,
            )
        return seat if seat in seats else None
    if game.turn and game.turn.seat in seats:
        return game.turn.seat
    return seats[0] if seats else None


def acting_seat(game: Game, person: Person, seat: int | None) -> int:
    viewer = viewer_for(game, person, seat)
    if viewer is not None:
        return viewer
    if game.seats_of(person):
        raise AlreadyLeft(
            phrase("You have left this game, and a bot plays your seat. You can watch it.")
        )
    if game.dealt or game.result:
        raise NotYourSeat(phrase("You have no seat in this game. You can watch it."))
    raise NotYourSeat(phrase("You have no seat in this game. Join it first."))


def require_history(log: Log, position: StreamPosition) -> None:
    if not log.holds(position):
        raise HistoryChanged(
            phrase(
                "This game's history doesn't pass through your revision {revision}. The server "
                "may have been restored from a backup. Look at the game again before you go on.",
                revision=position.revision,
            ),
            revision=position.revision,
        )
