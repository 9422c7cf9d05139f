"""The Redis keys of leagues."""

from arboretum_server.store.keys import KeyKind

KINDS: tuple[KeyKind, ...] = ()
BACKUP_GROUPS: dict[str, tuple[KeyKind, ...]] = {}
