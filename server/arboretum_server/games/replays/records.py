"""Exporting a game as a record, and importing one."""

from collections.abc import Callable
from dataclasses import dataclass

from arboretum.record.writing import write
from arboretum.text.language import ENGLISH, speaking
from arboretum_server.access.games import load_for
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.games import keys as game_keys
from arboretum_server.games.commands import Commands
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.replays.frames import USUAL, unstored, viewer_of_past
from arboretum_server.notation.exporting import record_of
from arboretum_server.notation.names import seat_names
from arboretum_server.notation.text import fold_case
from arboretum_server.rules.setup import Person
from arboretum_server.rules.sight import Hindsight
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import new_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.games.summaries import summarise
from arboretum_server.store.rates import Rates
from arboretum_server.store.redis.scanning import batches, together
from arboretum_server.store.store import Store
from arboretum_server.views.updates import Update, Views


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

    async def export(self, person: Person, game_id: str) -> tuple[Update, str]:
        """Every event as the caller may see it, and the record's text."""
        return await self.export_log(await load_for(self.events, person, game_id), person)

    async def export_log(self, log: Log, person: Person) -> tuple[Update, str]:
        viewer = viewer_of_past(log.game, person, USUAL)
        with speaking(ENGLISH):
            whole = await self.views.update(log, viewer, log.entries)
        return whole, _text(whole)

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

    async def remove_imports(self, person: Person) -> None:
        index = game_keys.imported_games(person.account)

        async def remove(member: str) -> None:
            """The game goes first, so that a repeat after a crash still finds it."""
            await self.store.redis.delete(*self.keys_of_game(member.partition(":")[2]))
            await self.store.redis.zrem(index, member)

        async for members in batches(self.store.redis.zscan_iter(index, count=1000)):
            await together(remove, [member.decode() for member, _ in members])


def _text(whole: Update) -> str:
    seen = [(entry.time, entry.visible) for entry in whole.news]
    names = seat_names(whole.view.game.players, whole.names)
    return write(record_of(whole.game_id, whole.view, seen, names))
