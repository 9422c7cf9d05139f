"""Exporting a game as a record, importing one, and deleting an import."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from arboretum.record.writing import as_comment, write
from arboretum.text.language import ENGLISH, phrase, speaking
from arboretum.v1.records_pb2 import Example
from arboretum_server import limits
from arboretum_server.access.games import load_for
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.games import keys as game_keys
from arboretum_server.games.commands import Commands
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.replays.frames import USUAL, record_in, unstored, viewer_of_past
from arboretum_server.notation.exporting import numbered_lines, record_of
from arboretum_server.notation.names import seat_names
from arboretum_server.notation.text import fold_case
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.refusals import StillRunning
from arboretum_server.rules.setup import Origin, Person
from arboretum_server.rules.sight import Hindsight
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import new_game_id, read_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.games.summaries import summarise
from arboretum_server.store.rates import Rates
from arboretum_server.store.redis.scanning import batches, together
from arboretum_server.store.store import Store
from arboretum_server.views.programs import examples
from arboretum_server.views.updates import Update, Views

_EXAMPLES_COST = 2
TurnComments = Callable[[str, Person], Awaitable[Mapping[int, str]]]
"""Gives one person's comments on the game with that id, by turn and in order."""


@dataclass
class Records:
    store: Store
    events: EventStore
    commands: Commands
    views: Views
    indexes: Indexes
    deletions: Deletions
    rates: Rates
    keys_of_game: Callable[[str], list[str]]
    """All that any feature stores of a game."""
    turn_comments: TurnComments

    async def export(
        self, person: Person, game_id: str, *, with_comments: bool = False
    ) -> tuple[Update, str]:
        """Every event as the caller may see it, and the record's text."""
        log = await load_for(self.events, person, game_id)
        comments = await self.turn_comments(log.game_id, person) if with_comments else {}
        whole, text = await self.export_log(log, person, comments)
        if comments:
            limits.RECORD.check(text)  # An import's own comments may have left too little room.
        return whole, text

    async def export_log(
        self, log: Log, person: Person, comments: Mapping[int, str] | None = None
    ) -> tuple[Update, str]:
        viewer = viewer_of_past(log.game, person, USUAL)
        with speaking(ENGLISH):
            whole = await self.views.update(log, viewer, log.entries)
        whole = _commented(whole, comments) if comments else whole
        return whole, _text(whole)

    async def examples_of_game(self, person: Person, game_id: str) -> list[Example]:
        await self.rates.spend_spare("costly", person.account, _EXAMPLES_COST)
        whole, text = await self.export(person, game_id)
        if not whole.view.game.result:
            raise StillRunning(phrase("A game gives training examples only when it has ended."))
        return await _examples(text, 1)

    async def examples_of_record(self, address: str, text: str, first_line: int) -> list[Example]:
        """Anyone may ask for these, so the rate is counted by their address."""
        await self.rates.spend_spare("costly", address, _EXAMPLES_COST)
        return await _examples(text, first_line)

    async def import_game(
        self, person: Person, text: str, first_line: int, *, keep: bool
    ) -> Update:
        await self.rates.spend("costly", person.account)
        log = unstored(text, person, first_line)
        # The id follows from what the record says, not from how it was typed or wrapped.
        said = _text(await self.views.update(log, Hindsight.OPEN, log.entries))
        game_id = new_game_id(self.store, "import", person, fold_case(said))

        async def write_log() -> Log:
            if not await self.events.exists(game_id):
                await self.rates.spend("imports", person.account)
            events = [entry.event for entry in log.entries]
            kept = await self.commands.create(game_id, events)
            await self.indexes.add_imported(person, summarise(kept))
            return kept

        if keep:
            log = await self.deletions.unless_deleted(person, write_log, self.remove_imports)
        return await self.views.update(log._replace(game_id=game_id), None)

    async def delete_import(self, person: Person, game_id: str) -> None:
        """A fork has its own copy of the moves, and so needs nothing of it."""
        await self.rates.spend("costly", person.account)
        game_id = read_game_id(game_id)
        try:
            setup = (await load_for(self.events, person, game_id)).game.setup
        except NoSuchGame:
            await self.remove_imports(person, game_id)  # A crash may have left it in the list.
            raise
        if setup.origin is not Origin.IMPORTED or setup.creator != person:
            raise InvalidRequest(
                phrase("Only a game that you imported can be deleted."), field="game_id"
            )
        await self.store.redis.delete(*self.keys_of_game(game_id))
        await self.remove_imports(person, game_id)

    async def remove_imports(self, person: Person, game_id: str = "*") -> None:
        """Those in the person's list: all of them, or the one that is named."""
        index = game_keys.imported_games(person.account)

        async def remove(member: str) -> None:
            """The game goes first, so that a repeat after a crash still finds it."""
            await self.store.redis.delete(*self.keys_of_game(member.partition(":")[2]))
            await self.store.redis.zrem(index, member)

        listed = self.store.redis.zscan_iter(index, match=f"*:{game_id}", count=1000)
        async for members in batches(listed):
            await together(remove, [member.decode() for member, _ in members])


async def _examples(text: str, first_line: int) -> list[Example]:
    made = []
    with record_in(text, first_line) as record:
        for example in examples(record):
            made.append(example)
            await asyncio.sleep(0)  # A long game would otherwise hold up other players' moves.
    return made


def _commented(whole: Update, comments: Mapping[int, str]) -> Update:
    """As if the game had come with these comments, after its own."""
    # A last turn in which nobody acted has no line in a record.
    last = len(numbered_lines([entry.visible.event for entry in whole.news]))
    added = ((min(turn, last), as_comment(text)) for turn, text in comments.items())
    game, metadata = whole.view.game, whole.view.game.setup.metadata
    setup = game.setup._replace(metadata=metadata._replace(comments=(*metadata.comments, *added)))
    return whole._replace(view=whole.view._replace(game=game._replace(setup=setup)))


def _text(whole: Update) -> str:
    seen = [(entry.time, entry.visible) for entry in whole.news]
    names = seat_names(whole.view.game.players, whole.names)
    return write(record_of(whole.game_id, whole.view, seen, names))
