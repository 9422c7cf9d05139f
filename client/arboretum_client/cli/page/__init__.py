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
from arboretum.v1.game_pb2 import STATUS_RUNNING
from arboretum.v1.replay_service_pb2 import Source
from arboretum.v1.replays_pb2 import Replay
from arboretum_client import sdk
from arboretum_client.cli.output import hint

_ASSETS = files(__package__) / "assets"


def replay_page(client: sdk.Client, source: Source, *, with_comments: bool = False) -> str:
    replay = client.replays.get(source, with_comments=with_comments)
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
        # The terminal can list names only in English.
        title = " \N{EN DASH} ".join(seat.player.name for seat in game.seats)
    else:
        title = words.listed([words.name(game, seat.seat) for seat in game.seats])
    return Template(_asset(template if translated else "replay.html")).substitute(
        # These two are in the markup, so that a preview which runs no script still shows them.
        title=_text(title),
        outcome=_text(replay.outcome),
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


def _text(text: str) -> str:
    """In ASCII, like the rest of the file, so that no terminal's encoding can spoil it."""
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _packed(replay: Replay) -> str:
    return base64.b64encode(gzip.compress(replay.SerializeToString(), mtime=0)).decode()
