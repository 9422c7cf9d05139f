"""Reading the mailbox that replies arrive in. Nothing is ever deleted from it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from arboretum_server.post.failures import ServiceDown, cause
from arboretum_server.post.settings import MailSettings, Security, Server, tls_context

if TYPE_CHECKING:
    from imap_tools.mailbox import BaseMailBox

LARGEST_MAIL = 16 * 1024 * 1024
"""Bytes. Only the start of a larger mail is handed over."""
_PIECE = 512 * 1024
"""Fetched in one step, so that a large mail on a slow line keeps within the time limit."""
TIME_LIMIT = 30.0
"""Seconds for each step."""
DONE = "ArboretumDone"

T = TypeVar("T")


async def read_mailbox(settings: MailSettings, handle: Callable[[bytes], Awaitable[None]]) -> int:
    """Hands over all that is waiting, oldest first. A mail is done once `handle` has returned."""
    count = 0
    async with _opened(settings) as folder:
        for uid in await folder.run(folder.waiting):
            if raw := await folder.download(uid):
                await handle(raw)
                await folder.run(folder.finish, uid)
                count += 1
    return count


async def probe(settings: MailSettings) -> None:
    """Connects, logs in and opens the folder."""
    async with _opened(settings):
        pass


async def has_mail_to(settings: MailSettings, address: str) -> bool:
    async with _opened(settings) as folder:
        return bool(await folder.run(folder.search, f'TO "{address}"'))


@asynccontextmanager
async def _opened(settings: MailSettings) -> AsyncIterator["_Folder"]:
    if settings.imap is None:
        raise ServiceDown("No IMAP server is set.")
    folder = _Folder(settings.imap)
    try:
        await folder.run(folder.connect, task="connect to")
        await folder.run(folder.log_in, task="log in to")
        await folder.run(folder.select, task=f"open {settings.imap.folder} on")
        yield folder
    finally:
        folder.leave()


class _Folder:
    """imaplib blocks, so each connection has a thread, which takes its steps in order."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._thread = ThreadPoolExecutor(1, "imap")
        self._box: BaseMailBox
        self._keywords = False

    async def run(self, step: Callable[..., T], *args: str, task: str = "read mail from") -> T:
        from imaplib import IMAP4

        from imap_tools.errors import ImapToolsError

        try:
            async with asyncio.timeout(TIME_LIMIT):
                return await asyncio.wrap_future(self._thread.submit(step, *args))
        except (OSError, ValueError, IMAP4.error, ImapToolsError) as error:
            why = cause(error, self._server.password)
            raise ServiceDown(f"Can't {task} the IMAP server {self._server}: {why}") from None

    async def download(self, uid: str) -> bytes:
        """Empty if somebody has taken the mail away meanwhile."""
        pieces: list[bytes] = []
        for start in range(0, LARGEST_MAIL, _PIECE):
            pieces.append(await self.run(self.fetch, uid, f"<{start}.{_PIECE}>"))
            if len(pieces[-1]) != _PIECE:
                break
        return b"".join(pieces)[:LARGEST_MAIL]

    def leave(self) -> None:
        self._thread.submit(self._log_out)
        self._thread.shutdown(wait=False)

    def connect(self) -> None:
        from imap_tools.mailbox import MailBox, MailBoxStartTls, MailBoxUnencrypted

        server = self._server
        if server.security is Security.NONE:
            self._box = MailBoxUnencrypted(server.host, server.port, TIME_LIMIT)
        else:
            kind = MailBox if server.security is Security.TLS else MailBoxStartTls
            context = tls_context(server.ca_file)
            self._box = kind(server.host, server.port, TIME_LIMIT, ssl_context=context)

    def log_in(self) -> None:
        user, password = self._server.user, self._server.password
        log_in = self._box.login if (user + password).isascii() else self._box.login_utf8
        log_in(user, password, initial_folder=None)

    def select(self) -> None:
        self._box.folder.set(self._server.folder)
        flags = str(self._box.client.response("PERMANENTFLAGS")[1]).lower()
        self._keywords = "\\*" in flags or DONE.lower() in flags

    def waiting(self) -> list[str]:
        """A keyword of our own marks what is done, since a person looking in marks mail read."""
        return self.search(f"UNKEYWORD {DONE}" if self._keywords else "UNSEEN")

    def search(self, query: str) -> list[str]:
        found = self._command("SEARCH", query)
        return sorted(b" ".join(filter(None, found)).decode().split(), key=int)

    def fetch(self, uid: str, span: str) -> bytes:
        answer = self._command("FETCH", uid, f"(BODY.PEEK[]{span})")
        return next((item[1] for item in answer if isinstance(item, tuple)), b"")

    def finish(self, uid: str) -> None:
        flags = f"(\\Seen {DONE})" if self._keywords else "(\\Seen)"
        self._command("STORE", uid, "+FLAGS.SILENT", flags)

    def _command(self, name: str, *args: str) -> list[Any]:
        status, answer = self._box.client.uid(name, *args)
        if status != "OK":
            raise OSError(f"{name} was answered with {status} {answer}")
        return answer

    def _log_out(self) -> None:
        # No CLOSE first: it would expunge whatever a person has marked as deleted.
        if hasattr(self, "_box"):
            with suppress(OSError):
                try:
                    self._box.client.logout()
                finally:
                    self._box.client.shutdown()
