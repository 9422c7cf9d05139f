"""Normalizing text that anybody may have sent."""

import re
import unicodedata
from typing import Literal

_PIECE = re.compile(r"[\0-\x7f]*[^\0-\x7f]{0,200}")


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """In pieces, since the time for a run of accents grows with the square of its length."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECE.findall(text))
