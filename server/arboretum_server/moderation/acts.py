"""What the operator can do to a game, a name or a report. Each act goes in the audit log."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.registration import Registration
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import ChatStore, Endings, Message
from arboretum_server.limits import Limit
from arboretum_server.moderation.audit import Audit
from arboretum_server.moderation.paging import Page, read_token, write_token
from arboretum_server.moderation.report_store import ReportStore
from arboretum_server.moderation.stored_pb2 import Report
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person
from arboretum_server.store.store import Store

NOTE = Limit(500, phrase("A reason may have at most {most} characters, not {size}."))


@dataclass
class Acts:
    store: Store
    audit: Audit
    accounts: Accounts
    registration: Registration
    endings: Endings
    chats: ChatStore
    reports: ReportStore

    async def annul(self, game_id: str, reason: str) -> bool:
        """False if the game had no result already."""
        detail = NOTE.text(reason)
        if annulled := await self.endings.annul(game_id, reason):
            await self.audit.record("annul", f"game {game_id}", detail)
        return annulled

    async def begin_annulling(self, person: Person, games: int, reason: str) -> None:
        """Logged beforehand, since it may be cut short. Each game then gets its own entry."""
        await self.audit.record("annul", person, f"All rated games ({games}). {NOTE.text(reason)}")

    async def read_chat(self, game_id: str, size: int, token: str) -> Page[Message]:
        """This is logged too, since the game may be private."""
        after = int(read_token("chat", token, "[0-9]{1,9}") or 0)
        if (messages := await self.chats.messages(game_id, after, size + 1)) and not token:
            await self.audit.record("read-chat", f"game {game_id}")
        more = write_token("chat", messages[size - 1].number) if messages[size:] else ""
        return Page(messages[:size], more)

    async def remove_message(self, game_id: str, number: int, reason: str) -> bool:
        """False if it was removed before. The audit log doesn't keep its text."""
        detail = NOTE.text(reason)
        if not (found := await self.chats.messages(game_id, number - 1, 1)):
            raise InvalidRequest(
                phrase(
                    "Game {game_id} has no message {number}. To see their numbers: "
                    "arboretum-server chat {game_id}",
                    game_id=game_id,
                    number=number,
                )
            )
        if removed := await self.chats.remove(game_id, number):
            what = f"Message {number} of game {game_id}. {detail}"
            await self.audit.record("remove-message", found[0].author, what)
        return removed

    async def rename(self, old: str, new: str, reason: str) -> tuple[str, str]:
        """Both names, as they are stored."""
        detail, person = NOTE.text(reason), await self.accounts.find(old)
        before = (await self.accounts.get(person)).name
        await self.registration.rename(person, new, by_operator=True)
        if (after := (await self.accounts.get(person)).name) != before:
            await self.audit.record("rename", person, f"From {before} to {after}. {detail}")
            if await Deletions(self.store.redis).begun(person):  # It may have missed this entry.
                await self.audit.erase_names(person, ())
        return before, after

    async def close_report(self, report_id: str, reason: str) -> bool:
        """False if it was closed before."""
        note, now = NOTE.text(reason), self.store.clock()

        def close(report: Report) -> None:
            if not report.closed:
                report.closed, report.note = now, note

        if not (report := await self.reports.get(report_id)) or report.closed:
            return False
        await self.reports.update(report_id, close)
        await self.audit.record("close-report", f"report {report_id}", note)
        return True
