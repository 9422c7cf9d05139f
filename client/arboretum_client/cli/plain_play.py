"""Playing line by line. It suits screen readers and pipes too."""

import sys
from contextlib import closing, suppress

from arboretum.text import words
from arboretum.text.review import hint_sheet, move
from arboretum.text.story import story
from arboretum.text.table import grid, hand, standing, table, would_do
from arboretum.text.words import Heading
from arboretum.v1 import game_pb2
from arboretum.v1.game_pb2 import GameView
from arboretum_client import sdk
from arboretum_client.cli.output import (
    confirm,
    hint,
    on_terminal,
    report_error,
    say,
    warn_disconnected,
)
from arboretum_client.cli.plain_chat import PlainChat
from arboretum_client.cli.results import rating_lines
from arboretum_client.cli.seat_dialogue import after_leaving, takeback_lines
from arboretum_client.cli.seen import mark_result_seen
from arboretum_client.shared import joining

_HELP = """\
A turn is: draw two cards, plant one, discard one.
  draw deck             or: draw pile 2, draw ana, draw W3 (a pile's top card)
  plant O5 at -1,0      or: plant O5 left of M2, right of, above, below
  discard W1            Several actions can share a line, parted by commas.

Grow paths: neighbouring trees with rising values, which begin and end with one
species. A path earns a point a tree, +1 for starting with a 1, +2 for ending
with an 8, and a second point a tree if it has four or more, all of one species.
When the deck runs out, each species is scored only by whoever holds the highest
sum of it in hand. So keep some cards of the species that you plant.

  hint       what the hard bot would do, and why, in a game against bots
  try MOVE   see what a move would do     show     the table again
  moves      every legal action           next     another game that waits for you
  say TEXT   write in the chat            resign   leave the game for good
  undo       ask for a takeback, or agree decline  say no to a takeback
  note TEXT  add to your private notes    help     this text
  note --clear   erase them               quit     stop for now; the game is kept"""


class PlainPlay:
    def __init__(self, client: sdk.Client, *, all_games: bool) -> None:
        """With `all_games`, it moves on to another game that waits, in place of waiting itself."""
        self._client, self._all_games = client, all_games
        self._game = GameView()
        self._next: GameView | None = None
        self._chat = PlainChat(client)
        if on_terminal():
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() editing and history)

    def run(self, game: GameView) -> GameView | None:
        """Returns the game to go on with, if there is one."""
        self._game, self._next = game, None
        if not _bot_to_move(game):
            self._show()
        try:
            while not self._next:
                playing = self._game.status != game_pb2.STATUS_ENDED and self._game.viewer_seat
                try:
                    if self._game.legal_actions or _asked(self._game):
                        self._execute(self._read())
                    elif self._all_games and self._move_on():
                        break
                    elif playing:
                        self._wait()
                    else:
                        break
                except (sdk.Stale, sdk.HistoryChanged) as error:
                    report_error(error)
                    self._refresh()
        except (EOFError, KeyboardInterrupt):
            hint("", f"The game is kept. To go on: arboretum play {self._game.id}")
        return self._next

    def _show(self, *, recent: bool = True) -> None:
        chat = self._chat.news(self._game) if self._game.legal_actions else ()
        say(*table(self._game, recent=recent, chat_lines=chat))
        mark_result_seen(self._client, self._game)

    def _move_on(self) -> bool:
        waiting = [game.id for game in self._client.games() if game.my_turn]
        at = waiting.index(self._game.id) if self._game.id in waiting else -1
        if others := [each for each in waiting[at + 1 :] + waiting if each != self._game.id]:
            say("")
            self._next = self._client.get(others[0])
        return bool(others)

    def _read(self) -> str:
        if on_terminal():
            say(f"For example: {_example(self._game)}   (or: help, quit)")
            line = input("> ")
        elif not (line := sys.stdin.readline(10_000)):
            raise EOFError
        return line.encode(errors="replace").decode().strip("\ufeff \t\r\n")

    def _execute(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        try:
            match word.lower():
                case "":
                    pass
                case "quit" | "exit" | "q":
                    raise EOFError
                case "help" | "?":
                    say(*_HELP.splitlines(), "")
                case "show":
                    self._refresh()
                case "moves":
                    say(*map(words.action, self._game.legal_actions))
                case "try":
                    say(*would_do(self._client.preview(self._game, rest)))
                case "hint":
                    given = self._client.reviews.hint(self._game.id)
                    say(move(given.actions), *hint_sheet(given, None))
                case "next" | "skip":
                    if not self._move_on():
                        say("No other game waits for you.")
                case "say":
                    say(*self._chat.send(self._game.id, rest.strip()))
                case "note" | "notes":
                    say(*self._chat.note(self._game.id, rest.strip()))
                case "undo" | "decline" as answer if not rest:
                    self._take_back(decline=answer == "decline")
                case "resign" if not rest:
                    self._resign()
                case _:
                    self._move(line)
        except (sdk.Stale, sdk.HistoryChanged):
            raise
        except (sdk.Refused, sdk.InvalidRequest) as error:
            report_error(error)
        except sdk.Unreachable as error:
            # The next move names the same revision, so it can't double one that did get through.
            if not on_terminal():
                raise
            report_error(f"{error} Try again in a moment.")

    def _move(self, text: str) -> None:
        made = self._client.submit(self._game, text)
        game = self._game = made.game
        say(*story(made.events, game))
        if game.status == game_pb2.STATUS_ENDED:
            say("", *table(game), *rating_lines(self._client, game))
        elif game.legal_actions:
            if game.turn.step == game_pb2.STEP_PLANT:
                say("", Heading("Your arboretum"), *grid(game.seats[game.viewer_seat - 1]))
            if game.turn.step != game_pb2.STEP_SECOND_DRAW:
                say("", *hand(game))
            say("", Heading(standing(game)))
        else:
            say("", standing(game))

    def _wait(self) -> None:
        game = self._game
        updates = self._client.watch(
            game.id, after=game.revision, tag=game.tag, on_lost=warn_disconnected
        )
        with closing(updates):
            for update in updates:
                game = self._game = update.game
                say(*story(update.events, game))
                if game.legal_actions or _asked(game) or game.status == game_pb2.STATUS_ENDED:
                    say("")
                    return self._show(recent=False)
                if not game.viewer_seat:
                    return say(*after_leaving(game))
        return None

    def _refresh(self) -> None:
        self._game = self._client.get(self._game.id)
        say("")
        self._show()

    def _take_back(self, *, decline: bool) -> None:
        game = self._game = self._client.take_back(self._game, decline=decline)
        say(*takeback_lines(game, declined=decline))
        if game.legal_actions and not decline and not game.HasField("takeback"):
            say("")
            self._show(recent=False)

    def _resign(self) -> None:
        if not on_terminal() or confirm("Leave this game for good?", default=False):
            say(*after_leaving(joining.resign(self._client, self._game.id, self._game.viewer_seat)))
            self._game = self._client.get(self._game.id)


def _asked(game: GameView) -> bool:
    """Whether a takeback awaits the viewer's answer."""
    return game.viewer_seat in game.takeback.awaited_seats


def _bot_to_move(game: GameView) -> bool:
    """Then the table is about to change, and is shown when it has."""
    return game.HasField("turn") and bool(game.seats[game.turn.seat - 1].player.bot_level)


def _example(game: GameView) -> str:
    if _asked(game):
        return "undo, to agree, or decline"
    actions = game.legal_actions
    if game.turn.step in (game_pb2.STEP_PLANT, game_pb2.STEP_DISCARD):
        return words.action(actions[0])
    tops = {seat.seat: words.card(seat.pile[-1]) for seat in game.seats if seat.pile}
    piles = [f"draw {tops[a.draw_pile.seat]}" for a in actions if a.HasField("draw_pile")]
    return words.listed(["draw deck", *piles] if game.deck_size else piles, last="or")
