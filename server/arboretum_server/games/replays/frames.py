"""Looking back: a game's state at any point of its log, for a chosen viewer."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final, Literal

from arboretum.record.model import Record, RecordError
from arboretum.record.reading import read
from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.access.games import load_for, require_history, viewer_for
from arboretum_server.notation.importing import events_of
from arboretum_server.notation.refusals import InvalidRecord
from arboretum_server.policy import Policy
from arboretum_server.refusals import NotYourSeat, wrong_page_token
from arboretum_server.rules.endings import standing
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import NoSuchTurn, StillRunning
from arboretum_server.rules.results import Result
from arboretum_server.rules.seating import require_seat
from arboretum_server.rules.setup import Person
from arboretum_server.rules.sight import Hindsight, Viewer, see, viewers_for
from arboretum_server.rules.timeline import stood, turn_ends, undone_revisions
from arboretum_server.store.entries import START, StreamEntry, StreamPosition
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log, extended
from arboretum_server.store.rates import Rates
from arboretum_server.views.replays import Frame
from arboretum_server.views.updates import Update, Views, seen

WHOLE_GAME_COST = 20
"""In costly calls. A whole game is scored after each turn, for each viewer."""
USUAL: Final = "usual"
Viewpoint = Viewer | Literal["usual"]


def viewer_of_past(game: Game, person: Person, wanted: Viewpoint) -> Viewer:
    """`game` is the game as it is now. Once it has ended, nothing in its past is secret."""
    if game.result:
        if isinstance(wanted, int):
            require_seat(game, wanted)
        return Hindsight.OPEN if wanted == USUAL else wanted
    if wanted is Hindsight.OPEN:
        raise StillRunning(phrase("The hands can be opened only when the game has ended."))
    if wanted is None:
        return None
    if (
        isinstance(wanted, int)
        and wanted in game.seat_numbers
        and wanted not in game.seats_of(person)
    ):
        raise NotYourSeat(
            phrase("What seat {seat} knew stays secret until the game has ended.", seat=wanted),
            seat=wanted,
        )
    return viewer_for(game, person, None if wanted == USUAL else wanted)


def viewers_of_past(game: Game, person: Person) -> list[Viewer]:
    """Every viewpoint that the person may take."""
    if game.result:
        return [Hindsight.OPEN, *game.seat_numbers, None]
    return [*viewers_for(game, person), None]


@dataclass
class Replays:
    events: EventStore
    views: Views
    rates: Rates
    policy: Policy

    async def open_game(
        self, person: Person, game_id: str, wanted: Viewpoint, cost: int = 1
    ) -> tuple[Log, Viewer]:
        await self.rates.spend("costly", person.account, cost)
        log = await load_for(self.events, person, game_id)
        return log, viewer_of_past(log.game, person, wanted)

    async def open_record(
        self, address: str, text: str, wanted: Viewpoint, cost: int = 1
    ) -> tuple[Log, Viewer]:
        """Anyone may look through a record, so the rate is counted by their address."""
        await self.rates.spend("costly", address, cost)
        log = unstored(text, nobody := Person(""))
        return log, viewer_of_past(log.game, nobody, wanted)

    async def frame_after_turn(self, log: Log, viewer: Viewer, turn: int | None) -> Frame:
        ends = ends_of(log)
        turn = len(ends) - 1 if turn is None else turn
        end = end_of_turn(log, turn)
        return (await self._frames(log, viewer, ends[turn - 1] if turn else 0, [end]))[0]

    async def frame_at_revision(self, log: Log, viewer: Viewer, revision: int) -> Frame:
        if not 1 <= revision <= len(log.entries):
            raise NoSuchTurn(
                phrase(
                    "This game has revisions 1 to {last}, not {revision}.",
                    last=len(log.entries),
                    revision=revision,
                ),
                most=len(log.entries),
            )
        (frame,) = await self._frames(log, viewer, revision - 1, [revision])
        # Asked for by its revision, an event is shown even if it didn't stand.
        news = seen(log.entries[revision - 1 : revision], viewer)
        return frame._replace(update=frame.update._replace(news=news))

    async def frames(
        self, log: Log, viewer: Viewer, by_action: bool, size: int, token: str
    ) -> tuple[list[Frame], str]:
        ends = ends_of(log)
        stops = _every_stop(log, ends) if by_action and ends else ends
        after, page, next_token = _page(log, stops, limits.page_size(self.policy, size), token)
        return await self._frames(log, viewer, after, page), next_token

    async def page_of_events(
        self, log: Log, viewer: Viewer, size: int, token: str
    ) -> tuple[Update, str]:
        size = limits.page_size(self.policy, size)
        after, page, next_token = _page(log, range(1, len(log.entries) + 1), size, token)
        return await self.views.update(
            log, viewer, log.entries[after : after + len(page)]
        ), next_token

    async def _frames(
        self, log: Log, viewer: Viewer, after: int, stops: Sequence[int]
    ) -> list[Frame]:
        ends, names, public = (
            ends_of(log),
            await self.views.names_of(log.named),
            not log.game.result,
        )
        game = log.until(after).game._replace(timer=None) if after else None
        made, kept = [], stood([entry.event for entry in log.entries])
        for stop in stops:
            entries, after = log.entries[after:stop], stop
            game = fold([entry.event for entry in entries], game)
            position, turn = StreamPosition(stop, entries[-1].tag), bisect_left(ends, stop)
            news = seen([entry for entry in entries if kept[entry.revision - 1]], viewer)
            then = Update(log.game_id, position, see(game, viewer), (), news, names, log.left_at)
            comments = [
                text for n, text in game.setup.metadata.comments if n == turn and stop in ends
            ]
            made.append(Frame(turn, stop in ends, then, _standing(game, public), public, comments))
        return made


@contextmanager
def record_in(text: str, first_line: int) -> Iterator[Record]:
    """A fault in it is refused, also one that is found only as it is played."""
    limits.RECORD.check(text)
    try:
        yield read(text, first_line)
    except RecordError as error:
        raise InvalidRecord(error.args[0], line=error.line) from None


def unstored(text: str, importer: Person, first_line: int = 1) -> Log:
    """The log that a record would become."""
    with record_in(text, first_line) as record:
        events = events_of(record, importer)
    return extended(
        "", None, [StreamEntry(n, "", 0, b"", event) for n, event in enumerate(events, 1)]
    )


def ends_of(log: Log) -> list[int]:
    return turn_ends([entry.event for entry in log.entries])


def end_of_turn(log: Log, turn: int) -> int:
    """Its last revision. A turn that the game doesn't have is refused."""
    if not (ends := ends_of(log)):
        raise NoSuchTurn(phrase("This game has no turns, since it hasn't been dealt."))
    if turn >= len(ends):
        raise NoSuchTurn(
            phrase(
                "This game has turns 0 (the deal) to {last}, and no turn {turn}.",
                last=len(ends) - 1,
                turn=turn,
            ),
            most=len(ends) - 1,
        )
    return ends[turn]


def _every_stop(log: Log, ends: Sequence[int]) -> list[int]:
    """The revisions from the deal to the last turn's end, in the line that stood."""
    events = [entry.event for entry in log.entries]
    kept, undone = stood(events), undone_revisions(events)
    every = range(ends[0], ends[-1] + 1)
    return [at for at in every if at in ends or (kept[at - 1] and at not in undone)]


def _page(log: Log, stops: Sequence[int], size: int, token: str) -> tuple[int, list[int], str]:
    """The revision before the page, the page's revisions, and the next token."""
    given = re.fullmatch("([0-9]{1,6}):(.*)", token)
    if token and not given:
        raise wrong_page_token()
    after = StreamPosition(int(given[1]), given[2]) if given else START
    require_history(log, after)
    rest = [stop for stop in stops if stop > after.revision]
    page = rest[:size]
    more = f"{page[-1]}:{log.entries[page[-1] - 1].tag}" if len(rest) > len(page) else ""
    return after.revision, page, more


def _standing(game: Game, public: bool) -> Result | None:
    if game.result and game.result.scores:
        return game.result
    return standing(see(game, None if public else Hindsight.OPEN).game) if game.dealt else None
