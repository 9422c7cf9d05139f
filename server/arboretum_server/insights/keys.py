"""The Redis keys of insights. One account's share a slot, so one script can write them all."""

from arboretum_server.store.keys import ID, Fate, KeyKind

findings = KeyKind(
    "findings", "hash", Fate.BACKED_UP, "insights:{*}:findings", ID, "accounts' insights"
)
entries = KeyKind("insight-entries", "hash", Fate.REBUILT, "insights:{*}:entries", ID)
totals = KeyKind("insight-totals", "zset", Fate.REBUILT, "insights:{*}:totals", ID)
opponents = KeyKind("insight-opponents", "zset", Fate.REBUILT, "insights:{*}:opponents", ID)
lists = KeyKind("insight-lists", "zset", Fate.REBUILT, "insights:{*}:lists", ID)

KINDS = (findings, entries, totals, opponents, lists)
"""In the order in which the scripts take them."""
