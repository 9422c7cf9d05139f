"""The event store's games, with the summary and the lists that each append keeps up."""

from collections.abc import Sequence
from contextlib import suppress

from redis.asyncio import Redis

from arboretum.text.language import phrase
from arboretum_server.rules.events import Drew, Event, Planted
from arboretum_server.rules.game import Game
from arboretum_server.store import keys, wakeups
from arboretum_server.store.cache import Cache
from arboretum_server.store.errors import NoSuchGame, UnreadableLog
from arboretum_server.store.executor import StreamChange
from arboretum_server.store.games import codec
from arboretum_server.store.games.lists import list_writes, note_unreadable
from arboretum_server.store.games.log import Entry, Log, extended, footprint
from arboretum_server.store.games.summaries import (
    Summary,
    decode_summary,
    encode_draw,
    encode_summary,
    summarise,
)
from arboretum_server.store.streams import DAMAGE, Streams, Write

_CACHE_BYTES = 64 * 2**20

Change = StreamChange[Log, Event]


class EventStore(Streams[Log, Event]):
    key = keys.log

    def __init__(
        self, redis: Redis, cache_bytes: int = _CACHE_BYTES, *, notes_damage: bool = False
    ) -> None:
        """With `notes_damage`, a game whose log can't be read goes on the operator's list."""
        super().__init__(redis, Cache(cache_bytes, getsizeof=footprint))
        self._notes_damage = notes_damage

    def encode(self, event: Event) -> bytes:
        return codec.encode(event)

    def decode(self, data: bytes) -> Event:
        return codec.decode(data)

    def extended(self, stream_id: str, log: Log | None, entries: Sequence[Entry]) -> Log:
        log = extended(stream_id, log, entries)
        _require_every_seat(log.game)
        return log

    def unreadable(self, stream_id: str) -> UnreadableLog:
        return UnreadableLog(
            phrase(
                "This server can't read the log of game {id}: it is damaged, or was written by a "
                "newer version. Tell whoever runs the server.",
                id=stream_id,
            )
        )

    def missing(self, stream_id: str) -> Exception:
        return no_such_game(stream_id)

    def index_writes(self, before: Log | None, after: Log) -> Sequence[Write]:
        new = {
            type(entry.event) for entry in after.entries[before.head.revision if before else 0 :]
        }
        mid_turn = before and new <= {Drew, Planted} and _same_status(before.game, after.game)
        if mid_turn and new == {Drew}:
            return [("APPEND", keys.summary(after.game_id), encode_draw(after))]
        summary, is_open = summarise(after), after.game.open_to_all
        writes: list[Write] = [("SET", keys.summary(after.game_id), encode_summary(summary))]
        if not mid_turn:
            writes += list_writes(summary)
        if is_open != bool(before and before.game.open_to_all):
            lobby, order = keys.lobby(keys.partition_of(after.game_id)), lobby_order(after)
            writes.append(("ZADD", lobby, 0, order) if is_open else ("ZREM", lobby, order))
        return writes

    def wake_up(self, before: Log | None, after: Log, has_job: bool, source: str) -> str:
        people = {*after.game.people}
        if before and not before.game.dealt:  # Somebody may have given up a seat.
            people.update(before.game.people)
        return wakeups.of_append(after.game_id, after.head, people, has_job, source)

    async def load(self, stream_id: str) -> Log:
        try:
            return await super().load(stream_id)
        except UnreadableLog:
            if self._notes_damage:
                await note_unreadable(self.redis, stream_id)
            raise

    async def summaries(self, game_ids: Sequence[str]) -> list[Summary]:
        """In the same order, without the ids that name no readable game."""
        by_slot: dict[int, list[str]] = {}
        for game_id in game_ids:
            by_slot.setdefault(keys.partition_of(game_id), []).append(game_id)
        reads = self.redis.pipeline(transaction=False)
        for ids in by_slot.values():
            # A cluster's pipeline has no `mget`, since in general its keys lie in several slots.
            reads.execute_command("MGET", *map(keys.summary, ids))
        stored: dict[str, bytes | None] = {}
        for ids, values in zip(by_slot.values(), await reads.execute(), strict=True):
            stored.update(zip(ids, values, strict=True))
        found = []
        for game_id in game_ids:
            with suppress(NoSuchGame, UnreadableLog):
                summary = intact_summary(game_id, stored[game_id])
                found.append(summary or summarise(await self.load(game_id)))
        return found


def no_such_game(game_id: str) -> NoSuchGame:
    return NoSuchGame(
        phrase(
            "There is no game {game_id} on this server, or it is private. Check its id.",
            game_id=game_id,
        )
    )


def lobby_order(log: Log) -> str:
    return f"{log.entries[0].time:014d}:{log.game_id}"


def intact_summary(game_id: str, summary: bytes | None) -> Summary | None:
    with suppress(*DAMAGE):
        return decode_summary(game_id, summary) if summary else None
    return None


def _require_every_seat(game: Game) -> None:
    sheet = (game.result.ranks, game.result.scores) if game.result else ()
    if {len(game.seats), *(len(part) for part in sheet if part)} != {len(game.places)}:
        raise ValueError("it disagrees on the number of seats")


def _same_status(before: Game, after: Game) -> bool:
    """Whether a summary shows the same of the deadline, and of what is being asked."""
    shown = [
        (g.call_off, g.takeback, g.timer and (g.timer.deadline, g.timer.overdue))
        for g in (before, after)
    ]
    return shown[0] == shown[1]
