"""The Redis keys of puzzles."""

from arboretum_server.store.keys import ID, Fate, KeyKind

progress = KeyKind("puzzles", "zset", Fate.BACKED_UP, "puzzles:{*}", ID, "accounts' puzzles")
