"""The Redis keys beside a game's log, and those of each account's lists of games."""

from arboretum_server.store.keys import ID, Fate, KeyKind

chat = KeyKind("chat", "stream", Fate.BACKED_UP, "{p?}:game:*:chat", ID)
notes = KeyKind("notes", "hash", Fate.BACKED_UP, "{p?}:game:*:notes", ID)
seen = KeyKind("seen", "hash", Fate.BACKED_UP, "{p?}:game:*:seen", ID)
hinted = KeyKind("hinted", "string", Fate.BACKED_UP, "{p?}:game:*:hinted", ID)
replay_links = KeyKind("links", "hash", Fate.BACKED_UP, "{p?}:game:*:links", ID)
open_games = KeyKind("open", "set", Fate.REBUILT, "account:{*}:open", ID)
ended_games = KeyKind("ended", "zset", Fate.REBUILT, "account:{*}:ended", ID)
imported_games = KeyKind("imported", "zset", Fate.REBUILT, "account:{*}:imported", ID)
inbox_order = KeyKind("inbox", "zset", Fate.PASSING, "account:{*}:inbox", ID)
reservations = KeyKind("reservations", "list", Fate.PASSING, "account:{*}:reservations", ID)

KINDS = (
    replay_links,
    chat,
    notes,
    seen,
    hinted,
    open_games,
    ended_games,
    imported_games,
    inbox_order,
    reservations,
)
