"""Chat and notes at the line-by-line prompt. The `note` command shares the editing of notes."""

from arboretum.text import chat
from arboretum.v1.game_pb2 import GameView
from arboretum_client import sdk
from arboretum_client.cli.seen import mark_read

NO_NOTES = "You have no notes on this game."


def edit_notes(client: sdk.Client, game_id: str, line: str, *, clear: bool) -> str:
    """Adds the line, if there is one, and returns all the notes."""
    if clear:
        return client.chat.set_notes(game_id, line)
    notes = client.chat.notes(game_id)
    return client.chat.set_notes(game_id, f"{notes}\n{line}", base=notes) if line else notes


class PlainChat:
    def __init__(self, client: sdk.Client) -> None:
        self._client = client

    def news(self, game: GameView) -> list[str]:
        """The notes, and the messages that the player hasn't read on any device."""
        new = [each for each in self._client.chat.messages(game.id) if each.unread]
        mark_read(self._client, game.id, new)
        return chat.beside_the_table(new, self._client.chat.notes(game.id))

    def send(self, game_id: str, text: str) -> list[str]:
        if not text:
            return ["Say what? For example: say good luck"]
        return [chat.message(self._client.chat.send(game_id, text))]

    def note(self, game_id: str, text: str) -> list[str]:
        clear = text == "--clear"
        notes = edit_notes(self._client, game_id, "" if clear else text, clear=clear)
        return notes.splitlines() or [NO_NOTES]
