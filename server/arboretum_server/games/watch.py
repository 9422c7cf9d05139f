"""Following games. A watcher is only a cursor into a log, so nothing queues up behind it."""

import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum.text.language import phrase
from arboretum_server.access.calls import plays_any_game
from arboretum_server.access.games import admitted_since, is_player, require_history, viewer_for
from arboretum_server.accounts.authentication import Authentication, Caller
from arboretum_server.accounts.presence import BotPresence, Presence
from arboretum_server.games import keys as game_keys
from arboretum_server.games.chat.messages import Chat, Chats
from arboretum_server.games.chat.repository import ChatCursor
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.starting.offline import with_offline_bots
from arboretum_server.policy import Policy
from arboretum_server.refusals import ServerStopping, TooManyStreams
from arboretum_server.rules.events import Move
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys
from arboretum_server.store.cache import Cache
from arboretum_server.store.entries import START, StreamPosition
from arboretum_server.store.errors import NoSuchGame, UnreadableLog
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import read_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.redis.batching import Batched
from arboretum_server.store.redis.scripts import script
from arboretum_server.store.wakeups import (
    Listener,
    Wakeups,
    account_topic,
    games_topic,
    needs_topic,
    source_of,
)
from arboretum_server.views.updates import Changes, Update, Views


class StreamOptions(NamedTuple):
    stream_id: str = ""
    """Moves that are submitted with it are left out."""
    only_changes: bool = False
    needs: bool = False
    """Whether a stream of all of a player's games also sends `NeedsChanged`."""
    bot: BotPresence | None = None


class NeedsChanged:
    """What needs the player may have changed, by something that is in no game's log."""


class Heartbeat(NamedTuple):
    """Of a stream of all of a player's games."""

    left_out: dict[str, StreamPosition]


@dataclass
class Feed:
    """What one stream is sent of a game's news: a whole view, only the changes, or nothing."""

    views: Views
    reader: Person
    listener: Listener
    only_changes: bool
    presence: Presence
    bot_stream: str
    """The name under which it keeps a bot online, or empty."""
    _left_out: dict[str, StreamPosition] = field(default_factory=dict)
    _viewers: dict[str, int | None] = field(default_factory=dict)
    """For each running game whose view the client has, the seat that it was seen from."""

    async def first(self, log: Log, viewer: int | None, after: int) -> Update:
        return await with_offline_bots(await self.whole(log, viewer, after), self.presence)

    async def whole(self, log: Log, viewer: int | None, after: int) -> Update:
        if self.only_changes and log.game.turn:
            self._viewers[log.game_id] = viewer
        else:
            self._viewers.pop(log.game_id, None)
        return await self.views.update(log, viewer, log.entries[after:], self.reader)

    async def news(self, log: Log, viewer: int | None, after: int) -> Update | Changes | None:
        """None if the stream's own client has made all the moves after that revision."""
        entries, own = log.entries[after:], self.listener.own
        unseen = tuple(dropwhile(lambda entry: entry.tag in own, entries))
        if not unseen:
            self._left_out[log.game_id] = log.head
            return None
        self._left_out.pop(log.game_id, None)
        has_view = (log.game_id, viewer) in self._viewers.items()
        if has_view and all(isinstance(entry.event, Move) for entry in unseen):
            return await self.views.changes(log, viewer, unseen, self.reader)
        return await self.whole(log, viewer, unseen[0].revision - 1)

    async def heartbeat(self) -> Heartbeat:
        if self.bot_stream:
            await self.presence.renew(self.reader, self.bot_stream)
        left_out, self._left_out = self._left_out, {}
        return Heartbeat(left_out)


class Heads:
    """Asks cheaply whether a game has news. Idle watchers ask at each heartbeat, in one batch."""

    def __init__(self, redis: Redis) -> None:
        self._read = Batched(redis, script(redis, "games/read_head"))

    async def unchanged(self, game_id: str, head: StreamPosition, heard: ChatCursor | None) -> bool:
        """Whether the log ends at that head, and the chat at that message."""
        args = [f"{head.revision}-0", head.tag, *map(str, heard or ())]
        return bool(await self._read([keys.log(game_id), game_keys.chat(game_id)], args))


class Forgotten(NamedTuple):
    """A cursor is no longer in its game's history."""

    game_id: str


@dataclass
class Watchers:
    events: EventStore
    heads: Heads
    wakeups: Wakeups
    views: Views
    chats: Chats
    indexes: Indexes
    authentication: Authentication
    presence: Presence
    policy: Policy
    streams: Counter[Person] = field(default_factory=Counter)
    _stopping: bool = False

    def stop(self) -> None:
        """Ends every stream, so that its client connects again."""
        self._stopping = True
        self.wakeups.wake_all()

    async def watch(
        self,
        caller: Caller,
        game_id: str,
        seat: int | None,
        cursor: StreamPosition,
        heard: ChatCursor | None,
        options: StreamOptions,
    ) -> AsyncGenerator[Update | Changes | Chat | StreamPosition, None]:
        """Yields an update at once and whenever there is news, and the cursor as a heartbeat.

        `heard` is the last chat message, or None to leave the chat out. Only a player gets any.
        """
        game_id, next_beat, hears = read_game_id(game_id), 0.0, False
        news: dict[str, StreamPosition | None] = {}
        # The listener is there before the first read, so that no append can slip in between.
        async with self._stream(caller, [game_id], options) as feed:
            while True:
                head = news.get(game_id) if len(news) == 1 else None
                chat_head = heard if hears else None
                if (
                    head
                    or not next_beat
                    or not await self.heads.unchanged(game_id, cursor, chat_head)
                ):
                    log = await self._read(caller.person, game_id, cursor, head)
                    require_history(log, cursor)
                    if not next_beat or log.head != cursor:
                        # Asked each time, since the watcher may have joined or left meanwhile.
                        viewer = viewer_for(log.game, caller.person, seat)
                        send = feed.news if next_beat else feed.first
                        if update := await send(log, viewer, cursor.revision):
                            yield update
                            next_beat = self._next_beat()
                        cursor = log.head
                    was_hearing, hears = hears, is_player(log.game, caller.person)
                    while heard is not None and hears and not (head and was_hearing):
                        before = heard
                        chat, heard = await self.chats.news(caller.person, game_id, before)
                        if chat.messages or chat.restarted:
                            yield chat
                        elif heard.number == before.number:
                            break
                    if log.game.result:
                        return
                if time.monotonic() >= next_beat:
                    yield cursor
                    next_beat = self._next_beat()
                news = await self._wait(caller, feed, next_beat)

    async def watch_all(
        self,
        caller: Caller,
        given: Mapping[str, StreamPosition],
        from_start: bool,
        options: StreamOptions,
    ) -> AsyncGenerator[Update | Changes | Forgotten | Heartbeat | NeedsChanged, None]:
        """Like `watch`, for each of the caller's games."""
        person, cursors = caller.person, {read_game_id(game): at for game, at in given.items()}
        closed: Cache[str, StreamPosition] = Cache(256)  # so that a late wake-up repeats nothing
        tells_needs = options.needs and not caller.only_game
        topics = [games_topic(person), *[needs_topic(person)] * tells_needs]
        no_games = {Wakeups.EVERYTHING, account_topic(person), needs_topic(person)}
        async with self._stream(caller, topics, options) as feed:
            news: dict[str, StreamPosition | None] = dict.fromkeys(cursors)
            next_beat, first = 0.0, True
            while True:
                beat = time.monotonic() >= next_beat
                if beat or Wakeups.EVERYTHING in news:
                    news |= dict.fromkeys(await self._moved(person, cursors))
                if tells_needs and not no_games.isdisjoint(news):
                    yield NeedsChanged()
                for game_id, head in news.items():
                    if game_id in no_games:
                        continue
                    cursor = cursors.pop(game_id, None) or closed.get(game_id)
                    if caller.only_game not in ("", game_id):
                        continue
                    try:
                        log = await self._read(person, game_id, cursor or START, head)
                    except (NoSuchGame, UnreadableLog):
                        if cursor:
                            yield Forgotten(game_id)
                        continue
                    if cursor and not log.holds(cursor):
                        yield Forgotten(game_id)
                        cursor = START
                    followed = not log.game.result and person in log.game.people
                    cursor = cursor or (log.head if first and not from_start else START)
                    if first or log.head != cursor:
                        viewer = viewer_for(log.game, person, None)
                        send = feed.whole if first else feed.news
                        if update := await send(log, viewer, cursor.revision):
                            yield update
                    if followed:
                        cursors[game_id] = log.head
                    else:
                        closed.put(game_id, log.head)
                if beat:
                    yield await feed.heartbeat()
                    next_beat, first = self._next_beat(), False
                news = await self._wait(caller, feed, next_beat)

    @asynccontextmanager
    async def _stream(
        self, caller: Caller, topics: list[str], options: StreamOptions
    ) -> AsyncIterator[Feed]:
        person, source = caller.person, source_of(caller.person, options.stream_id)
        says = options.bot if plays_any_game(caller) else None
        bot_stream = self.presence.name_stream(says) if says else ""
        with (
            self.counted(person),
            self.wakeups.watching(*topics, account_topic(person), source=source) as listener,
        ):
            try:
                yield Feed(
                    self.views, person, listener, options.only_changes, self.presence, bot_stream
                )
            finally:
                if bot_stream:
                    await self.presence.end(person, bot_stream)

    @contextmanager
    def counted(self, person: Person) -> Iterator[None]:
        """Around any stream, as one of the person's open ones."""
        most = self.policy.quota("streams").most
        self.require_running()
        if self.streams[person] >= most:
            raise TooManyStreams(
                phrase(
                    "You have {most} streams open, which is the most. Try again when one has "
                    "ended. One stream can follow all your games.",
                    most=most,
                ),
                most=most,
            )
        self.streams[person] += 1
        try:
            yield
        finally:
            self.streams[person] -= 1
            if not self.streams[person]:
                del self.streams[person]

    def _next_beat(self) -> float:
        """On a grid, so that many watchers' reads of Redis go in one batch."""
        heartbeat = self.policy.heartbeat / 1000
        step = heartbeat / 200
        return (time.monotonic() + heartbeat) // step * step

    async def _wait(
        self, caller: Caller, feed: Feed, until: float
    ) -> dict[str, StreamPosition | None]:
        news = await feed.listener.wait(until - time.monotonic() + 0.002)  # Timers can be early.
        self.require_running()
        if caller.token_hash:
            await self.authentication.by_hash(caller.token_hash)
        else:
            await self.authentication.speak_to(caller.person)
        return news

    async def _read(
        self, person: Person, game_id: str, cursor: StreamPosition, head: StreamPosition | None
    ) -> Log:
        """A wake-up names the new head. If this server has that already, it needn't ask Redis."""
        log = self.events.cached(game_id, head)
        log = log if log and log.holds(cursor) else await self.events.load(game_id)
        return admitted_since(log, person, cursor.revision)

    async def _moved(self, person: Person, cursors: Mapping[str, StreamPosition]) -> set[str]:
        """Finds what a lost wake-up would have told."""
        now = {game.game_id: game.revision for game in await self.indexes.open(person)}
        had = {game_id: cursor.revision for game_id, cursor in cursors.items()}
        return {game_id for game_id, _ in now.items() ^ had.items()}

    def require_running(self) -> None:
        if self._stopping:
            raise ServerStopping(
                phrase("The server is stopping. Watch again from your last revision.")
            )
