"""The protocol. A GameView goes to a program as a line of JSON, and an Action comes back.

Before an answer, the program may write a line such as {"wants": ["stayAlive", "placements"]}.
"""

import json
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from arboretum.programs.faults import Fault, FaultKind
from arboretum.record.unicode import escaped
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.game_service_pb2 import Placement

_LONGEST_QUOTE = 120


class Want(StrEnum):
    STAY_ALIVE = "stayAlive"
    PLACEMENTS = "placements"


def question(view: GameView, placements: Sequence[Placement] | None = None) -> str:
    # A planting can have a hundred legal actions, which are slow to convert and often the same.
    short = GameView()
    short.CopyFrom(view)
    del short.legal_actions[1:]
    fields = _fields(short)
    fields["legalActions"] = [_action(each.SerializeToString()) for each in view.legal_actions]
    if placements is not None:
        fields["placements"] = list(map(_fields, placements))
    return json.dumps(fields)


def read_reply(line: str) -> Action | frozenset[Want]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if isinstance(fields, dict) and "wants" in fields:
        wants = fields["wants"]
        if len(fields) == 1 and isinstance(wants, list) and all(w in [*Want] for w in wants):
            return frozenset(map(Want, wants))
        example = json.dumps({"wants": [*Want]})
        why = f"{quoted(line)} can't be granted. Write {example}, or either, on a line of its own."
        raise Fault(FaultKind.ILLEGAL_MOVE, why)
    try:
        return json_format.Parse(line, Action())
    except json_format.ParseError:
        why = (
            f'{quoted(line)} is not an Action in JSON, such as {{"drawDeck": {{}}}}. An answer is '
            "one line, and anything else belongs on standard error."
        )
        raise Fault(FaultKind.ILLEGAL_MOVE, why) from None


def quoted(text: str) -> str:
    return f'"{escaped(text[:_LONGEST_QUOTE])}{"..." if text[_LONGEST_QUOTE:] else ""}"'


@lru_cache(maxsize=8192)
def _action(encoded: bytes) -> dict[str, Any]:
    return _fields(Action.FromString(encoded))


def _fields(message: Message) -> dict[str, Any]:
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
