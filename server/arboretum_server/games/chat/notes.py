"""Each player's private notes on a game."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import count

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.access.games import load_for, require_player
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.games.chat.repository import ChatStore
from arboretum_server.notation.text import as_text
from arboretum_server.policy import Policy
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore

_Line = tuple[str, int]


_TOO_LONG_WHEN_MERGED = phrase(
    "With what another device has saved, notes may have at most {most} characters, not {size}."
)


@dataclass
class Notes:
    events: EventStore
    chats: ChatStore
    deletions: Deletions
    policy: Policy

    async def get(self, person: Person, game_id: str) -> str:
        await load_for(self.events, person, game_id)
        return await self.chats.notes(game_id, person)

    async def set(self, person: Person, game_id: str, text: str, base: str | None = None) -> str:
        """Gives the notes as stored. With the `base` that `text` was made from, it merges."""
        limit = limits.notes(self.policy)
        text = limit.text(text)

        def edit(stored: str) -> str:
            if base is None:
                return text
            both = merged(as_text(base), text, stored)
            limit._replace(refusal=_TOO_LONG_WHEN_MERGED).check(both)
            return both

        log = await load_for(self.events, person, game_id)
        require_player(log.game, person, phrase("Only a game's players can keep notes on it."))
        write = partial(self.chats.set_notes, game_id, person, edit)
        return await self.deletions.unless_deleted(
            person, write, lambda _: self.chats.set_notes(game_id, person, lambda _: "")
        )


def merged(base: str, edited: str, stored: str) -> str:
    """`stored`, with the lines that `edited` adds to `base` and without those that it removes.

    Merging the same edit into the result changes nothing, so a retry is harmless.
    """
    if stored == base:
        return edited
    before, mine, theirs = (_lines(text) for text in (base, edited, stored))
    my_new, their_new = ({text for text, _ in side.keys() - before} for side in (mine, theirs))
    # An added line goes before the next one that both sides have, and so after what they added.
    ahead_of: dict[_Line, list[_Line]] = {}
    added: list[_Line] = []
    for line in mine:
        if line in theirs:
            ahead_of[line], added = added, []
        elif line[0] in my_new:
            added.append(line)
    kept = (line for line in theirs if line in mine or line[0] in their_new)
    lines = [*(each for line in kept for each in (*ahead_of.get(line, ()), line)), *added]
    return "\n".join(text for text, _ in lines).strip()


def _lines(text: str) -> dict[_Line, None]:
    """In order. The number tells equal lines apart."""
    seen: defaultdict[str, count[int]] = defaultdict(count)
    return dict.fromkeys((line, next(seen[line])) for line in text.splitlines())
