"""Looking at a game, making a move, and trying one out."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.access.games import (
    acting_seat,
    admitted,
    load_for,
    require_history,
    viewer_for,
)
from arboretum_server.games.clocks.vacations import Vacations
from arboretum_server.games.commands import Commands
from arboretum_server.notation.moves import read_moves
from arboretum_server.refusals import InvalidRequest, StaleRevision
from arboretum_server.rules.commands import Action, Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Discarded, Drew, Event, Planted
from arboretum_server.rules.refusals import NotYourTurn
from arboretum_server.rules.setup import Person
from arboretum_server.rules.sight import see
from arboretum_server.rules.turn import rehearse
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import read_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest
from arboretum_server.store.wakeups import source_of
from arboretum_server.views.updates import Changes, Update, Views

Move = tuple[Action, ...] | str
"""Actions, or the text that names them."""


class Submission(NamedTuple):
    game_id: str
    request_id: str
    seat: int | None
    expected: StreamPosition
    """The head of the log as the player saw it."""
    move: Move
    stream_id: str = ""
    """That of the mover's streams which needn't be sent this move."""
    only_changes: bool = False


@dataclass
class Moves:
    events: EventStore
    commands: Commands
    views: Views
    vacations: Vacations

    async def submit(self, person: Person, submission: Submission) -> Update | Changes:
        game_id, expected = read_game_id(submission.game_id), submission.expected
        if not expected.revision or not expected.tag:
            raise InvalidRequest(
                phrase("Send the view's revision and tag as expected_revision and expected_tag.")
            )
        cached = self.events.cached(game_id, expected)

        def source(after: Log) -> str:
            """A stream must still be told of the end, and at a shared keyboard of the next seat."""
            echo = after.game.result or len(after.game.seats_of(person)) > 1
            return "" if echo else source_of(person, submission.stream_id)

        change = await self.commands.execute(
            game_id,
            partial(self._decide, person, submission),
            request_digest("submit", person, submission.request_id),
            after=expected.revision,
            known=cached if cached and cached.head == expected else None,
            source=source,
        )
        await self.vacations.end_by_move(person, change)
        first = change.entries[0].event
        assert isinstance(first, Drew | Planted | Discarded)
        is_latest = change.log.entries[expected.revision :] == change.entries
        if submission.only_changes and is_latest and change.log.game.turn:
            return await self.views.changes(change.log, first.seat, change.entries, person)
        return await self.views.after(change, person, first.seat)

    async def _decide(self, person: Person, submission: Submission, log: Log) -> list[Event]:
        expected, actor = (
            submission.expected,
            acting_seat(admitted(log, person).game, person, submission.seat),
        )
        require_history(log, expected)
        if log.head != expected:
            raise StaleRevision(
                phrase(
                    "The game has moved on, from revision {expected} to {revision}, so nothing "
                    "was played. Look at it again, then move.",
                    expected=expected.revision,
                    revision=log.head.revision,
                ),
                revision=log.head.revision,
            )
        try:
            return decide(log.game, Play(actor, await self._actions(log, actor, submission.move)))
        except NotYourTurn as refusal:
            await self._name_mover(refusal, log)
            raise

    async def look(self, person: Person, game_id: str, seat: int | None) -> Update:
        log = await load_for(self.events, person, game_id)
        return await self.views.update(log, viewer_for(log.game, person, seat), reader=person)

    async def preview(
        self, person: Person, game_id: str, seat: int | None, move: Move
    ) -> tuple[Update, tuple[Action, ...]]:
        log = await load_for(self.events, person, game_id)
        actor = acting_seat(log.game, person, seat)
        try:
            now, actions = (
                await self.views.update(log, actor, reader=person),
                await self._actions(log, actor, move),
            )
            return now._replace(view=rehearse(now.view, actions)), actions
        except NotYourTurn as refusal:
            await self._name_mover(refusal, log)
            raise

    async def _name_mover(self, refusal: NotYourTurn, log: Log) -> None:
        names = await self.views.seat_names(log.game)
        refusal.details["name"] = names[int(refusal.facts["seat"]) - 1]

    async def _actions(self, log: Log, actor: int, move: Move) -> tuple[Action, ...]:
        if not isinstance(move, str):
            return move
        return read_moves(move, see(log.game, actor), await self.views.seat_names(log.game))
