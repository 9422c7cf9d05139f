"""Joining a game, and keeping what it takes to check its shuffle afterwards."""

import json
import secrets

from arboretum.v1.game_pb2 import GameView
from arboretum_client import sdk
from arboretum_client.cli.files import data_folder, write_privately


def join(client: sdk.Client, game: GameView, seat: int = 0) -> GameView:
    """The seed's hash is saved before the server sees our value, so it can't pick one to suit."""
    value = secrets.token_bytes(16)
    if not game.setup.seed_hash:
        return client.join(game.id, seat=seat, random_value=value)
    name = "".join(filter(str.isalnum, game.id))
    receipt = data_folder() / "shuffles" / f"{name}.{value.hex()[:8]}.json"
    saved = {"format": 1, "seed_hash": game.setup.seed_hash.hex(), "random_value": value.hex()}
    write_privately(receipt, json.dumps(saved) + "\n")
    try:
        return client.join(game.id, seat=seat, random_value=value)
    except (sdk.Refused, sdk.InvalidRequest):
        receipt.unlink()
        raise
