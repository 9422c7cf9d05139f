"""What can go wrong with the store."""

from redis.exceptions import RedisError, ResponseError

from arboretum.text.language import Phrase
from arboretum_server.rules.refusals import Refusal

StoreUnavailable = RedisError
"""Redis is away, loading, full or read-only. A write may or may not have happened."""


class TooFewReplicas(RedisError):
    """The master may have the write, but a failover could still lose it."""


class CannotStart(Exception):
    """Its message tells the operator what to change."""


class NoSuchGame(Refusal):
    pass


class UnreadableLog(Refusal):
    pass


class RateLimited(Refusal):
    def __init__(self, why: Phrase, limit: str, wait: int) -> None:
        super().__init__(why, limit=limit)
        self.wait = wait
        """Milliseconds."""


def is_wrong_type(error: object) -> bool:
    """Whether Redis found another type of key than the command is for, as after damage."""
    return isinstance(error, ResponseError) and "WRONGTYPE" in str(error)
