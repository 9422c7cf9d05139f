"""All that the server holds about one player, as a JSON document that is sent in pages."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from arboretum_server import limits
from arboretum_server.base import Base
from arboretum_server.closing import AccountData
from arboretum_server.games import Games
from arboretum_server.notation.times import iso_time
from arboretum_server.notifications import GuestList
from arboretum_server.refusals import wrong_page_token
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import NoSuchGame, UnreadableLog

_GAMES_A_PAGE = 10
_SHELVES = ("unfinished_games", "ended_games", "imported_games")
_TOKEN = re.compile(r"([0-2]):([01]):((?:[0-9]{14}:)?[0-9a-z]{12})?")
"""The shelf, whether a game of it has been sent, and the last game that was looked at."""
_SECRETS = ("hash", "p256dh", "auth", "credential_id", "public_key")
_TIMES = (
    "registered",
    "created",
    "used",
    "expires",
    "start",
    "end",
    "time",
    "since",
    "set_at",
    "paused_until",
)


@dataclass
class Downloads:
    base: Base
    games: Games
    guests: GuestList
    others: Callable[[], Sequence[AccountData]]

    async def page(self, person: Person, token: str) -> tuple[str, str]:
        """A part of the document, and the next page's token."""
        await self.base.rates.spend("costly", person.account, 5)
        if not token:
            sections = await self._sections(person)
            return _json(sections).removesuffix("\n}") + _opening(0), "0:0:"
        if not (found := _TOKEN.fullmatch(token)):
            raise wrong_page_token()
        shelf, begun, text = int(found[1]), found[2] == "1", ""
        keys = await self._after(person, shelf, found[3] or "")
        for key in keys[:_GAMES_A_PAGE]:
            if game := await self._game(person, key.rpartition(":")[2]):
                text += "," * begun + ("\n" + _json(game)).replace("\n", "\n    ")
                begun = True
        if len(keys) > _GAMES_A_PAGE:
            return text, f"{shelf}:{int(begun)}:{keys[_GAMES_A_PAGE - 1]}"
        text += "\n  ]" if begun else "]"
        if shelf + 1 == len(_SHELVES):
            return text + "\n}\n", ""
        return text + _opening(shelf + 1), f"{shelf + 1}:0:"

    async def _sections(self, person: Person) -> dict[str, object]:
        account = await self.base.accounts.get(person)
        blocked = [(await self.base.accounts.recent(Person(each))).name for each in account.blocked]
        fields = _fields(account) | {"blocked": list(filter(None, blocked))}
        uses = zip(account.tokens, await self.base.activity.last_uses(account.tokens), strict=True)
        fields["tokens"] = [_fields(token) | {"used": iso_time(used)} for token, used in uses]
        fields["last_call"] = iso_time((await self.base.activity.last([person])).get(person))
        if online := await self.base.presence.last_online(person):
            fields["last_online"] = iso_time(online)
        sections: dict[str, object] = {"account": {"id": person.account} | fields}
        for other in self.others():
            sections |= await other.download(person)
        return sections

    async def _after(self, person: Person, shelf: int, last: str) -> list[str]:
        """Unfinished games come first, so that one which ends meanwhile is still found."""
        if shelf == 0:
            ids = sorted(game.game_id for game in await self.games.indexes.open(person))
            return [game_id for game_id in ids if game_id > last]
        return (
            await self.games.indexes.ended(person, last, _GAMES_A_PAGE + 1, imported=shelf == 2)
        )[0]

    async def _game(self, person: Person, game_id: str) -> Mapping[str, object] | None:
        try:
            log = await self.base.events.load(game_id)
        except NoSuchGame:
            return None
        except UnreadableLog:
            return {"id": game_id, "error": "The server can't read this game's log."}
        chat = await self.games.chat_store.messages(
            game_id, 0, limits.CHAT_BEFORE_DEAL + limits.CHAT_MESSAGES
        )
        seen = await self.games.seen_marks.get(game_id, person)
        links, comments = self.games.replay_links, self.games.records.turn_comments
        return {
            "id": game_id,
            "seats": log.game.seats_of(person) or log.game.invitations_of(person),
            "private": log.game.setup.private,
            "record": (await self.games.records.export_log(log, person))[1],
            "messages": [
                {"time": iso_time(each.time), "text": each.shown, "removed": each.removed}
                for each in chat
                if each.author == person
            ],
            "notes": await self.games.chat_store.notes(game_id, person),
            "seen": {"message": seen.message, "result": seen.result},
            "comments": [
                {"turn": turn, "text": text}
                for turn, text in (await comments(game_id, person)).items()
            ],
            "has_replay_link": await links.has_made(game_id, person),
            "has_link_with_comments": await links.has_made(game_id, person, with_comments=True),
            "invited_addresses": list((await self.guests.typed_by(person, log)).values()),
        }


def _opening(shelf: int) -> str:
    return f',\n  "{_SHELVES[shelf]}": ['


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def _fields(message: Message) -> dict[str, object]:
    """Every stored field but the secrets, so that a new one can't be forgotten."""
    return {
        field.name: [_value(field, each) for each in value]
        if field.is_repeated
        else _value(field, value)
        for field, value in message.ListFields()
        if field.name not in _SECRETS
    }


def _value(field: FieldDescriptor, value: object) -> object:
    if isinstance(value, Message):
        return _fields(value)
    if not isinstance(value, int):
        return value
    if field.enum_type:
        return field.enum_type.values_by_number[value].name
    return iso_time(value) if field.name in _TIMES else value
