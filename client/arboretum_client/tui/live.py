"""One game, and the list of all of them, kept up to date across lost connections."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import aclosing, suppress

from arboretum.text.table import move_ends_vacation
from arboretum.v1.chat_service_pb2 import ChatMessage
from arboretum.v1.events_pb2 import Event
from arboretum.v1.game_pb2 import STATUS_RUNNING, GameSummary, GameView
from arboretum_client import sdk

_PAUSE_SECONDS = 1


class LiveGame:
    def __init__(
        self, client: sdk.AsyncClient, game_id: str, changed: Callable[[], object]
    ) -> None:
        self._client, self.id, self.changed = client, game_id, changed
        self._account_id = ""
        self.game, self._answer = GameView(), GameView()
        self.events: list[Event] = []
        self._ahead: dict[int, Event] = {}
        """By revision, those that wait for an earlier one."""
        self.chat: list[ChatMessage] = []
        self.notes = ""
        self.lost = False
        self.rewound = False
        """Set when the server has lost moves that were shown, as in a restore."""
        self._read: set[tuple[int, str]] = set()
        """Numbers with their tags, since a restored server uses numbers again."""

    @property
    def seats(self) -> list[int]:
        """The account's, of which there are several at a shared keyboard."""
        mine = (s for s in self.game.seats if self._account_id == s.player.account_id != "")
        return [seat.seat for seat in mine if not seat.left]

    @property
    def player(self) -> bool:
        """Whether the account has a seat, or had one and left."""
        return any(self._account_id == seat.player.account_id != "" for seat in self.game.seats)

    @property
    def invited(self) -> bool:
        return any(self._account_id == seat.invited.account_id != "" for seat in self.game.seats)

    @property
    def shared(self) -> bool:
        return len(self.seats) > 1 and self.game.status == STATUS_RUNNING

    @property
    def unread(self) -> list[ChatMessage]:
        return [m for m in self.chat if m.unread and (m.number, m.tag) not in self._read]

    def mark_read(self) -> int:
        """Gives the number to tell the server by `mark_seen`, or 0 if nothing was unread."""
        last = max((message.number for message in self.unread), default=0)
        self._read = {(m.number, m.tag) for m in self.chat}
        return last

    async def mark_seen(self, message: int = 0, *, result: bool = False) -> None:
        # It is no reason to show an error, as there would be with a token that may only read.
        with suppress(sdk.ArboretumError):
            await self._client.chat.mark_seen(self.id, message=message, result=result)

    async def submit(self, game: GameView, move: sdk.Move) -> None:
        """The stream has no echo, so the move's events are taken from its answer."""
        answer = await self._client.submit(game, move)
        self._add(answer.events)
        self.adopt(answer.game)
        # The table shows the latest messages, so they have been read by the end of a turn.
        if any(event.HasField("discarded") for event in answer.events) and (
            last := self.mark_read()
        ):
            await self.mark_seen(last)

    def _add(self, events: Iterable[Event]) -> None:
        for event in events:
            if self.shared and event.HasField("drew") and not event.drew.pile:
                event.drew.ClearField("card")  # The next player reads these too.
            if event.revision > len(self.events):
                self._ahead[event.revision] = event
        while following := self._ahead.pop(len(self.events) + 1, None):
            self.events.append(following)

    def adopt(self, game: GameView) -> None:
        """A call's answer can come after the stream has told of it, and of later moves."""
        self._answer = game
        if game.revision > self.game.revision:
            self.game = game
            self.changed()

    @property
    def on_vacation(self) -> bool:
        """Whether a move would end one. The stream can tell of a move before it has ended it."""
        answered = self._answer.revision == self.game.revision
        return move_ends_vacation(self._answer if answered else self.game)

    def receive(self, message: ChatMessage) -> None:
        if message.number == len(self.chat) + 1:
            self.chat.append(message)
            self.changed()

    async def fetch_chat(self) -> None:
        had = len(self.chat)
        async for message in self._client.chat.messages(self.id, had, self._chat_tag):
            if had and message.number == 1:
                self._forget_chat()
            self.receive(message)

    @property
    def _chat_tag(self) -> str:
        return self.chat[-1].tag if self.chat else ""

    def _forget_chat(self) -> None:
        self.chat = []
        self.changed()

    async def follow(self) -> None:
        """Until the game ends. The SDK could resume by itself, but wouldn't say when it had."""
        while True:
            try:
                return await self._listen()
            except sdk.HistoryChanged:
                self.game, self.events, self.chat, self.rewound = GameView(), [], [], True
                self._ahead.clear()
            except sdk.Unreachable:
                self.lost = True
                self.changed()
                await asyncio.sleep(_PAUSE_SECONDS)

    async def _listen(self) -> None:
        if not self._account_id:
            self.notes = await self._client.chat.notes(self.id)
            self._account_id = (await self._client.account()).id
        elif self.lost and self.game.revision > len(self.events):
            # Only the stream's own cursor is checked against the server's history.
            now = await self._client.get(self.id)
            self.game = now if now.revision <= self.game.revision else self.game
        updates = self._client.watch(
            self.id,
            after=len(self.events),
            tag=self.events[-1].tag if self.events else "",
            on_chat=self.receive,
            after_message=len(self.chat),
            message_tag=self._chat_tag,
            on_chat_restart=self._forget_chat,
            echo=False,
            patience=0,
        )
        async with aclosing(updates):
            async for update in updates:
                if update.game.revision >= self.game.revision:
                    self.game = update.game
                self._add(update.events)
                self.lost = False
                self.changed()


class LiveInbox:
    def __init__(self, client: sdk.AsyncClient, changed: Callable[[], object]) -> None:
        self._client, self._changed = client, changed
        self._stale = asyncio.Event()
        self.games: list[GameSummary] | None = None
        self.lost = False

    async def fetch(self) -> list[GameSummary]:
        self.games = [game async for game in self._client.games()]
        self.lost = False
        self._changed()
        return self.games

    async def follow(self) -> None:
        """The stream only says when to ask again, since the server puts the list in order."""
        asking = asyncio.create_task(self._ask())
        try:
            updates = self._client.watch_all(on_lost=lambda _: self._stale.set())
            async with aclosing(updates):
                async for _ in updates:
                    self._stale.set()
        finally:
            asking.cancel()

    async def _ask(self) -> None:
        while True:
            self._stale.clear()
            try:
                await self.fetch()
            except sdk.ArboretumError:
                self.lost = True
                self._stale.set()
                self._changed()
            await asyncio.sleep(_PAUSE_SECONDS / 2)
            await self._stale.wait()
