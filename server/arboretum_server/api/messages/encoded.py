"""Messages put together as bytes.

Two encoded messages laid end to end are their merger. So the part of a view that a move leaves
as it was is encoded once and kept, which costs a fraction of building it field by field.
No two pieces may set the same singular field, since some clients' libraries keep only the last.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Generic, TypeVar

from google.protobuf.message import Message

_K = TypeVar("_K", bound=Hashable)
_LENGTH_DELIMITED = 2


class Pieces(dict[_K, bytes], Generic[_K]):
    """The encoding of a partial message for each key, made when first needed."""

    def __init__(self, message_for: Callable[[_K], Message], most: int = 4096) -> None:
        self._message_for, self._most = message_for, most

    def __missing__(self, key: _K) -> bytes:
        if len(self) >= self._most:
            self.clear()
        piece = self[key] = self._message_for(key).SerializeToString()
        return piece

    def join(self, keys: Iterable[_K]) -> bytes:
        return b"".join(map(self.__getitem__, keys))


def serialise(reply: Message | bytes) -> bytes:
    return reply if isinstance(reply, bytes) else reply.SerializeToString()


def field(number: int, message: bytes) -> bytes:
    """An encoded message, as that field of its parent."""
    return _head(number, len(message)) + message


@lru_cache(maxsize=8192)
def _head(number: int, length: int) -> bytes:
    return _varint(number << 3 | _LENGTH_DELIMITED) + _varint(length)


def _varint(number: int) -> bytes:
    rest, low = divmod(number, 128)
    return bytes([low + 128]) + _varint(rest) if rest else bytes([low])
