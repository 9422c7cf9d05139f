"""The Redis keys of ratings."""

from arboretum_server.store.keys import KeyKind

KINDS: tuple[KeyKind, ...] = ()
BACKUP_GROUPS: dict[str, tuple[KeyKind, ...]] = {}
