"""The Redis keys of accounts."""

from arboretum_server.store.keys import HEX, ID, Fate, KeyKind

account = KeyKind("account", "string", Fate.BACKED_UP, "account:{*}", ID)
token = KeyKind("token", "string", Fate.BACKED_UP, "token:*", HEX)
name = KeyKind("name", "string", Fate.REBUILT, "name:*", ".+")
skeletons = KeyKind("skeletons", "zset", Fate.PASSING, "skeletons")
deleting = KeyKind("deleting", "string", Fate.PASSING, "account:{*}:deleting", ID)

KINDS = (account, token, name, skeletons, deleting)
BACKUP_GROUPS = {"accounts copied": (account,), "tokens copied": (token,)}
