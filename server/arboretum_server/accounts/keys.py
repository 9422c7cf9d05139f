"""The Redis keys of accounts."""

from arboretum_server.store.keys import HEX, ID, Fate, KeyKind

account = KeyKind("account", "string", Fate.BACKED_UP, "account:{*}", ID, "accounts")
token = KeyKind("token", "string", Fate.BACKED_UP, "token:*", HEX, "tokens")
token_used = KeyKind("token-used", "string", Fate.BACKED_UP, "token-used:*", HEX, "tokens' times")
challenge = KeyKind("challenge", "string", Fate.PASSING, "challenge:*", HEX)
name = KeyKind("name", "string", Fate.REBUILT, "name:*", ".+")
skeletons = KeyKind("skeletons", "zset", Fate.REBUILT, "skeletons")
deleting = KeyKind("deleting", "string", Fate.PASSING, "account:{*}:deleting", ID)
held_name = KeyKind("held-name", "string", Fate.BACKED_UP, "held-name:*", HEX, "held names")
registration_codes = KeyKind(
    "registration-codes", "hash", Fate.BACKED_UP, "registration-codes", plural="lists of codes"
)
admitted = KeyKind("admitted", "hash", Fate.BACKED_UP, "admitted:*", "[0-9a-z:]+", "admissions")
public_address = KeyKind("public-address", "string", Fate.PASSING, "public-address")
activity = KeyKind(
    "activity", "zset", Fate.BACKED_UP, "{p*}:activity", "0|[1-9][0-9]?", "activity lists"
)
roster = KeyKind("roster", "zset", Fate.REBUILT, "roster")
unreachable = KeyKind("unreachable", "zset", Fate.REBUILT, "unreachable")
presence = KeyKind("presence", "zset", Fate.PASSING, "{bots}:presence:*", ID)
listed_bots = KeyKind("listed-bots", "zset", Fate.PASSING, "{bots}:listed")

# Admissions and held names come after the accounts, so that no backup has an account without the
# use that it spent, or without its old name.
KINDS = (
    account,
    token,
    token_used,
    activity,
    admitted,
    registration_codes,
    held_name,
    name,
    skeletons,
    deleting,
    challenge,
    public_address,
    roster,
    unreachable,
    presence,
    listed_bots,
)
