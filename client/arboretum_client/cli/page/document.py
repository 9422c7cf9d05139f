"""One HTML file, which may run its own script and style and load nothing else."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping
from importlib.resources import files
from string import Template
from typing import Any

_STYLES = ("theme.css", "page.css", "table.css", "scores.css")
_SCRIPTS = (
    "elements.js",
    "arboretum.js",
    "seats.js",
    "chart.js",
    "sheet.js",
    "review.js",
    "replay.js",
)


def document(content: Mapping[str, Any]) -> str:
    style, script = _assets(*_STYLES), _assets(*_SCRIPTS)
    # These are in the markup, so that a preview which runs no script still shows them.
    heading = {key: html.escape(content[key]) for key in ("title", "outcome", "facts", "warning")}
    return Template(_assets("page.html")).substitute(
        heading,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        art=_assets("trees.svg"),
        data=_inert_json(content),
    )


def _assets(*names: str) -> str:
    """Without indents and lines of comment, to keep the longest game's page under 300 KB."""
    folder = files(__package__) / "assets"
    text = "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
    return re.sub(r"(?m)^\s*(//.*\n|/\*.*\*/\n)?", "", text)


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _inert_json(content: Mapping[str, Any]) -> str:
    """Inside a script element, only "</" and "<!--" mean anything to the HTML parser."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    text = re.sub("<(?=!--)", r"\\u003c", text).replace("</", r"<\/")
    # The output would otherwise spell these out in Python's way, which isn't JSON's.
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)
