"""Joining a game, and keeping a receipt with which to check its shuffle afterwards."""

import json
import secrets
from pathlib import Path

from arboretum.record.proof import Receipt
from arboretum.text.decoding import decode
from arboretum.v1.game_pb2 import STATUS_WAITING, GameView
from arboretum_client import sdk
from arboretum_client.shared.errors import UsageError
from arboretum_client.shared.files import data_folder, write_privately


def join(client: sdk.Client, game: GameView, seat: int = 0, invitation: str = "") -> GameView:
    """The seed's hash is saved before the server sees our value, so it can't pick one to suit."""
    value = secrets.token_bytes(16)
    if not game.setup.seed_hash:
        return client.join(game.id, seat=seat, random_value=value, invitation=invitation)
    path = _folder(game.id) / f"{value.hex()[:8]}.json"
    receipt = {
        "format": 1,
        "seed_hash": game.setup.seed_hash.hex(),
        "random_value": value.hex(),
        "named_starter": game.setup.starter,
    }
    write_privately(path, json.dumps(receipt | {"joined": False}) + "\n")
    try:
        joined = client.join(game.id, seat=seat, random_value=value, invitation=invitation)
    except (sdk.Refused, sdk.InvalidRequest):
        path.unlink()
        raise
    write_privately(path, json.dumps(receipt | {"joined": True}) + "\n")
    return joined


def join_kept_seats(client: sdk.Client, game: GameView, account_id: str) -> GameView:
    """Takes every seat that is kept for the account: several, if it has invited itself."""
    for seat in [seat.seat for seat in game.seats if seat.invited.account_id == account_id]:
        try:
            game = join(client, game, seat)
        except sdk.Refused as refusal:
            inviter = game.setup.creator.account_id == account_id and game.status == STATUS_WAITING
            game = client.get(game.id)
            if inviter and refusal.reason == "ERROR_REASON_GAME_OVER":
                break  # A bot has declined already, and the view says why.
            if game.seats[seat - 1].player.account_id != account_id:  # A bot's program sits down.
                raise
    return game


def resign(
    client: sdk.Client, game_id: str, seat: int, *, only_before_deal: bool = False
) -> GameView:
    """A seat that is given up before the deal takes its value, and so its receipt, with it."""
    game = client.resign(game_id, seat=seat, only_before_deal=only_before_deal)
    kept = {each.random_value.hex()[:8] for each in game.seats}
    for path in _folder(game_id).glob("*.json") if not game.seats[0].hand_size else ():
        if path.stem not in kept:
            path.unlink()
    return game


def receipts(game_id: str, values_used: list[bytes]) -> list[Receipt]:
    """One whose join got no answer counts only if its value was used."""
    found = []
    for path in sorted(_folder(game_id).glob("*.json")) if game_id else ():
        try:
            saved = json.loads(decode(path.read_bytes()))
            hashed, value = bytes.fromhex(saved["seed_hash"]), bytes.fromhex(saved["random_value"])
            if saved["joined"] or value in values_used:
                found.append(Receipt(hashed, value, int(saved["named_starter"])))
        except (KeyError, TypeError, ValueError):
            raise UsageError(f"The receipt {path} is damaged. Mend it or remove it.") from None
    return found


def _folder(game_id: str) -> Path:
    return data_folder() / "shuffles" / "".join(filter(str.isalnum, game_id))
