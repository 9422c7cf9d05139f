"""What `check` asks of a game's comments."""

from arboretum_server import limits
from arboretum_server.access.games import owners
from arboretum_server.accounts.records import read_accounts
from arboretum_server.comments import keys
from arboretum_server.comments.repository import CommentStore
from arboretum_server.games import ends_of
from arboretum_server.maintenance.schema import Inspection
from arboretum_server.store.errors import NoSuchGame, UnreadableLog


async def check(run: Inspection, game_id: str) -> None:
    for what in sorted(await _faults(run, game_id)):
        run.repairs(keys.comments(game_id), what, repairable=False)


async def _faults(run: Inspection, game_id: str) -> set[str]:
    """No comment is quoted, since they are private."""
    comments = CommentStore(run.redis)
    try:
        log = await run.events.load(game_id)
    except NoSuchGame:
        return {"its game has no log"} if await comments.fields(game_id) else set()
    except UnreadableLog:
        return set()  # The log has a finding of its own.
    # A deletion removes the comments before it marks the account, so they are read after it.
    accounts, turns = await read_accounts(run.redis, owners(log.game)), len(ends_of(log))
    faults = set()
    for field, text in (await comments.fields(game_id)).items():
        if not (read := keys.read_field(field)) or not _is_comment(text):
            faults.add("a comment can't be read")
        elif read[0] not in accounts or accounts[read[0]].deleted:
            faults.add("a comment is by no player of its game, or by a deleted account")
        elif read[1] >= turns:
            faults.add("a comment is on a turn that its game doesn't have")
    return faults


def _is_comment(text: bytes) -> bool:
    try:
        return 0 < len(text.decode()) <= limits.COMMENT.most
    except UnicodeDecodeError:
        return False
