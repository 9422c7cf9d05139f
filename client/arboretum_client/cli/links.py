"""Showing a link to the server's page."""

import io
import os
import sys
from urllib.parse import urlsplit

from arboretum_client.sdk.route import on_this_machine


def only_here(url: str) -> list[str]:
    """A warning, if the link would lead nowhere from another device."""
    if not on_this_machine(f"{urlsplit(url).hostname}:0"):
        return []
    return [
        "It works only on the server's own computer. For other devices, run the server with "
        "--web 0.0.0.0:8050 and --url."
    ]


def show_qr_code(url: str) -> None:
    """On standard error, if that is a terminal which can draw one."""
    if (
        not sys.stderr.isatty()
        or os.environ.get("TERM") == "dumb"
        or sys.stderr.encoding != "utf-8"
    ):
        return
    import segno

    segno.make(url).terminal(drawn := io.StringIO(), border=2, compact=True)
    # A camera needs dark on light, whatever the terminal's own colours.
    for line in drawn.getvalue().splitlines():
        print(f"\x1b[97;40m{line}\x1b[0m", file=sys.stderr)
