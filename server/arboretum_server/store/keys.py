"""Key names. The part in braces picks the Redis Cluster slot, and a script touches only one."""

import zlib

PARTITIONS = range(64)

FORMAT = "arboretum:format"
SECRET = "arboretum:secret"
WAKE_CHANNEL = "arboretum:wake"


def partition_of(subject: str) -> int:
    return zlib.crc32(subject.encode()) % len(PARTITIONS)


def log(game_id: str) -> str:
    return f"arboretum:{{p{partition_of(game_id)}}}:game:{game_id}:log"


def summary(game_id: str) -> str:
    return f"arboretum:{{p{partition_of(game_id)}}}:game:{game_id}:summary"


def jobs(partition: int) -> str:
    return f"arboretum:{{p{partition}}}:jobs"


def leases(partition: int) -> str:
    return f"arboretum:{{p{partition}}}:leases"


def account(account_id: str) -> str:
    return f"arboretum:account:{{{account_id}}}"


def open_games(account_id: str) -> str:
    return f"{account(account_id)}:open"


def ended_games(account_id: str) -> str:
    return f"{account(account_id)}:ended"


def imported_games(account_id: str) -> str:
    return f"{account(account_id)}:imported"


def name(folded_name: str) -> str:
    return f"arboretum:name:{folded_name}"


def token(token_hash: str) -> str:
    return f"arboretum:token:{token_hash}"
