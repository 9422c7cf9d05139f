"""The Redis keys of moderation."""

from arboretum_server.store.keys import Fate, KeyKind

audit = KeyKind("audit", "stream", Fate.BACKED_UP, "audit")

KINDS: tuple[KeyKind, ...] = (audit,)
BACKUP_GROUPS: dict[str, tuple[KeyKind, ...]] = {"audit logs copied": (audit,)}
