"""Waking watchers and workers, over one shared pub/sub connection.

A wake-up carries no events. Whoever is woken reads the log, so a lost one only causes a delay.
It is a subject, and then the topics that it wakes, parted by spaces.
"""

import asyncio
import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from redis.asyncio import Redis
from redis.exceptions import NoPermissionError

from arboretum_server.rules.setup import Person
from arboretum_server.store import keys
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.redis.clients import any_node
from arboretum_server.store.redis.configuration import warn_of_channel

_QUIET_SECONDS = 3.0
_MOST_NEWS = 1024
"""Subjects kept for a watcher that has stopped reading. It finds any others for itself."""
_MOST_OWN = 32
_JOBS = "jobs"
_ACCOUNT = "@"
_NEEDS = "!"


def account_topic(person: Person) -> str:
    return _ACCOUNT + person.account


def games_topic(person: Person) -> str:
    return f"+{person.account}"


def needs_topic(person: Person) -> str:
    """For what needs them and is in no game's log. Its listeners get the topic as the subject."""
    return _NEEDS + person.account


def source_of(person: Person, stream_id: str) -> str:
    """Marks the wake-ups of a caller's own moves. Nobody else's id can give the same mark."""
    if not stream_id:
        return ""
    return "=" + hashlib.sha256(f"{person.account}\0{stream_id}".encode()).hexdigest()[:16]


def of_append(
    game_id: str, head: StreamPosition, people: Iterable[Person], has_jobs: bool, source: str
) -> str:
    topics = [game_id, *map(games_topic, people), *[_JOBS] * has_jobs, source]
    return f"{game_id}/{head.revision}/{head.tag} {' '.join(topics)}".rstrip()


def of_chat(game_id: str, readers: Iterable[Person]) -> str:
    return " ".join([game_id, game_id, *map(needs_topic, readers)])


def of_needs(people: Iterable[Person]) -> str:
    return " ".join([_NEEDS, *map(needs_topic, people)])


def of_account(person: Person) -> str:
    return f"{account_topic(person)} {account_topic(person)}"


def of_job(subject: str, needed: Iterable[Person] = ()) -> str:
    return " ".join([subject, _JOBS, *map(needs_topic, needed)])


class Listener:
    """What one watcher waits on."""

    __slots__ = ("_alarm", "_alarm_at", "_news", "_until", "_waiter", "own", "source")

    def __init__(self, source: str = "") -> None:
        self.source = source
        self.own: list[str] = []
        """The tags of the latest appends that came from that source. They don't wake it."""
        self._news: dict[str, StreamPosition | None] = {}
        self._waiter: asyncio.Future[None] | None = None
        self._until = self._alarm_at = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        """It may be left from an earlier wait, since setting one for each is dear."""

    def wake(self, subject: str, head: StreamPosition | None = None) -> None:
        if len(self._news) >= _MOST_NEWS and subject not in self._news:
            subject, head = Wakeups.EVERYTHING, None
        # After a wake-up that names no head, only Redis can say what is new.
        self._news[subject] = head if self._news.get(subject, head) else None
        self._release()

    async def wait(self, seconds: float) -> dict[str, StreamPosition | None]:
        """The subjects woken since the last wait, each with its log's new head if that is known."""
        if not self._news:
            loop = asyncio.get_running_loop()
            self._waiter = loop.create_future()
            self._until = loop.time() + seconds
            if not self._alarm or self._alarm_at > self._until:
                self._set_alarm()
            await self._waiter
        news, self._news = self._news, {}
        return news

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def _set_alarm(self) -> None:
        self.close()
        self._alarm_at = self._until
        self._alarm = asyncio.get_running_loop().call_at(self._until, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        if self._alarm_at < self._until:
            self._set_alarm()
        else:
            self._release()

    def _release(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


class Wakeups:
    EVERYTHING = "*"
    """The subject when wake-ups may have been lost."""

    def __init__(self, redis: Redis, on_account: Callable[[Person | None], None]) -> None:
        self._redis = redis
        self._on_account = on_account
        self._listeners: dict[str, set[Listener]] = {}
        self._has_listened = False

    @contextmanager
    def watching(self, *topics: str, source: str = "") -> Iterator[Listener]:
        listener = Listener(source)
        for topic in topics:
            self._listeners.setdefault(topic, set()).add(listener)
        try:
            yield listener
        finally:
            listener.close()
            for topic in topics:
                self._listeners[topic].remove(listener)
                if not self._listeners[topic]:
                    del self._listeners[topic]

    def wake_all(self) -> None:
        self._on_account(None)
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.wake(self.EVERYTHING)

    async def listen(self, on_jobs: Callable[[int], None]) -> None:
        """Runs until cancelled. Tells `on_jobs` each partition that has a new job."""
        while True:
            try:
                await self._listen(on_jobs)
            except StoreUnavailable as error:
                # A refusal from the first was told of at the start.
                if isinstance(error, NoPermissionError) and self._has_listened:
                    self._has_listened = False
                    warn_of_channel(error)
                await asyncio.sleep(0.5)

    async def _listen(self, on_jobs: Callable[[int], None]) -> None:
        async with any_node(self._redis) as node, node.pubsub() as channel:
            await channel.subscribe(keys.WAKE_CHANNEL)
            pinged = False
            while (message := await channel.get_message(timeout=_QUIET_SECONDS)) or not pinged:
                # A connection can die in silence. If a ping gets no answer either, make a new one.
                pinged = message is None
                if message is None:
                    await channel.ping()
                elif message["type"] == "subscribe":
                    self._has_listened = True
                    self.wake_all()
                elif message["type"] == "message":
                    with suppress(ValueError):  # not one of ours
                        self._wake(message["data"].decode(), on_jobs)

    def _wake(self, wake_up: str, on_jobs: Callable[[int], None]) -> None:
        about, *topics = wake_up.split()
        subject, *position = about.split("/")
        head = StreamPosition(int(position[0]), position[-1]) if position else None
        if subject.startswith(_ACCOUNT):
            self._on_account(Person(subject[1:]))
        for topic in topics:
            if topic == _JOBS:
                on_jobs(keys.partition_of(subject))
            for listener in self._listeners.get(topic, ()):
                if topic.startswith(_NEEDS):
                    listener.wake(topic)
                elif head and listener.source == topics[-1]:
                    listener.own = [*listener.own[-_MOST_OWN:], head.tag]
                else:
                    listener.wake(subject, head)
