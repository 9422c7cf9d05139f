"""Erasing an account's insights, and their part of the player's download."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from google.protobuf.json_format import MessageToDict

from arboretum_server.insights.reading import InsightReader
from arboretum_server.insights.repository import InsightStore, decoded
from arboretum_server.insights.stored_pb2 import Entry
from arboretum_server.rules.setup import Person

_as_json = partial(MessageToDict, always_print_fields_with_no_presence=True)


@dataclass
class InsightData:
    store: InsightStore
    reader: InsightReader

    async def disable(self, person: Person) -> None:
        """Nobody else sees them."""

    async def delete(self, person: Person) -> None:
        await self.store.remove(person)

    async def download(self, person: Person) -> Mapping[str, object]:
        """The other entries say no more than the games' records, which the download has too."""
        stored = await self.store.everything(person)
        reviewed = {
            game_id: entry
            for game_id in sorted(stored.findings)
            if (entry := decoded(Entry, stored.entries.get(game_id)))
        }
        return {
            "insights": _as_json(await self.reader.insights(person)),
            "reviewed_games": list(map(_as_json, await self.reader.shown(reviewed))),
        }
