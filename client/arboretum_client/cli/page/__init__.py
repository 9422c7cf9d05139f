"""A replay as one HTML file, which may run its own script and style and load nothing else.

`make web-bundle` builds the script and the style in assets/ from client/web.
"""

import base64
import gzip
import hashlib
import html
from importlib.resources import files
from string import Template

from arboretum.text import words
from arboretum.text.sheet import result_sheet
from arboretum.v1.game_pb2 import STATUS_RUNNING, GameView
from arboretum.v1.replay_service_pb2 import Source
from arboretum.v1.replays_pb2 import Replay
from arboretum_client import sdk
from arboretum_client.cli.output import hint

_ASSETS = files(__package__) / "assets"


def replay_page(client: sdk.Client, source: Source) -> str:
    replay = client.replays.get(source)
    replay.ClearField("record")  # Only the browser client reads it.
    game = replay.game
    holders = [words.name(game, viewer.seat) for viewer in replay.viewers if viewer.seat]
    if game.status == STATUS_RUNNING and holders:
        hint(
            f"This page shows the cards of {words.listed(holders)}. "
            "Keep it from the other players until the game ends."
        )
    # Standard output would spell out a tab in one of the script's strings, and so break its hash.
    style, script = _asset("replay.css"), _asset("replay.js").replace("\t", r"\t")
    template = f"replay.{_language(client)}.html"
    if translated := (_ASSETS / template).is_file():
        # The terminal has only English for these. The script words them in the file's language.
        title, outcome = " \N{EN DASH} ".join(seat.player.name for seat in game.seats), ""
    else:
        title = words.listed([words.name(game, seat.seat) for seat in game.seats])
        outcome = _outcome(game)
    return Template(_asset(template if translated else "replay.html")).substitute(
        # These two are in the markup, so that a preview which runs no script still shows them.
        title=_text(title),
        outcome=_text(outcome),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data=_packed(replay),
    )


def _language(client: sdk.Client) -> str:
    """That of the server's sentences in the replay. Empty for the server's default, English."""
    try:
        return client.account().language
    except sdk.NotLoggedIn:
        return ""


def _outcome(game: GameView) -> str:
    if game.HasField("result"):
        return result_sheet(game)[-1]
    if game.HasField("turn"):
        mover = words.name(game, game.turn.seat)
        return f"Still being played: {mover} is to {words.TASKS[game.turn.step]}."
    return "The cards haven't been dealt yet."


def _text(text: str) -> str:
    """In ASCII, like the rest of the file, so that no terminal's encoding can spoil it."""
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _packed(replay: Replay) -> str:
    return base64.b64encode(gzip.compress(replay.SerializeToString(), mtime=0)).decode()
