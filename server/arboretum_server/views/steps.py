"""A whole game step by step, as each of several viewers saw it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from arboretum.text import sheet, words
from arboretum.text.language import tr
from arboretum.text.story import story
from arboretum.v1.game_pb2 import GameView, SeatView
from arboretum.v1.replays_pb2 import Replay
from arboretum_server.notation.names import Names
from arboretum_server.rules.endings import standing
from arboretum_server.rules.events import Dealt, Discarded, Drew, Left, Planted, Reshuffled
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game
from arboretum_server.rules.sight import Hindsight, Viewer, see
from arboretum_server.rules.timeline import turn_ends, undone_revisions
from arboretum_server.store.games.log import Entry, Log
from arboretum_server.views import cards, events
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Update, seen

_TOLD = Dealt | Reshuffled | Drew | Planted | Discarded | Left


def heading(log: Log, viewers: Sequence[Viewer], names: Names) -> Replay:
    """All but the steps."""
    replay = Replay(game=game_view(_update(log, log.game, None, names), playable=False))
    replay.game.ClearField("tag")
    replay.outcome = _outcome(replay.game)
    for viewer in viewers:
        seat = viewer if isinstance(viewer, int) else 0
        replay.viewers.add(open=viewer is Hindsight.OPEN, seat=seat)
    return replay


def _outcome(game: GameView) -> str:
    if game.HasField("result"):
        return sheet.verdict(game)
    if game.HasField("turn"):
        return tr("Still being played: it is {name}'s turn.", name=words.name(game, game.turn.seat))
    return tr("The cards haven't been dealt yet.")


def steps(log: Log, viewers: Sequence[Viewer], names: Names) -> Iterator[Replay.Step]:
    happened = [entry.event for entry in log.entries]
    ends, undone = turn_ends(happened), undone_revisions(happened)
    told = [entry for entry in log.line if isinstance(entry.event, _TOLD)]
    witnesses = [_Witness(log, viewer, names, told) for viewer in viewers]
    game: Game | None = None
    shown: dict[int, SeatView] = {}
    before = 0
    for stop in _stops([entry for entry in told if entry.revision not in undone], ends):
        game, before = fold(happened[before:stop], game), stop
        turn, view = (
            bisect_left(ends, stop),
            game_view(_update(log, game, None, names), playable=False),
        )
        step = Replay.Step(revision=stop, turn=turn, deck_size=view.deck_size)
        if view.HasField("turn"):
            step.next.CopyFrom(view.turn)
        for seat in view.seats:
            seat.ClearField("player")
            seat.ClearField("hand")
            if shown.get(seat.seat) != seat:
                step.seats.append(seat)
                shown[seat.seat] = seat
        so_far = range(ends[turn - 1] + 1 if turn else 0, stop + 1)
        step.sights.extend(each.sight(game, so_far, stop in ends) for each in witnesses)
        if stop in ends:
            step.comments.extend(text for n, text in game.setup.metadata.comments if n == turn)
        yield step


class _Witness:
    """One viewer, who is given each position in order."""

    def __init__(self, log: Log, viewer: Viewer, names: Names, told: Sequence[Entry]) -> None:
        whole = _update(log, log.game, viewer, names)._replace(news=seen(told, viewer))
        self._viewer, self._events = viewer, events.news(whole)
        self._named = game_view(whole, playable=False)
        self._hands: dict[int, object] = {}

    def sight(self, game: Game, revisions: range, ends_turn: bool) -> Replay.Sight:
        happened = [event for event in self._events if event.revision in revisions]
        sentences = story(happened, self._named, personal=False, as_typed=False)
        sight, known = Replay.Sight(story=" ".join(sentences)), see(game, self._viewer).game
        for number, seat in enumerate(known.seats, 1):
            hand = cards.in_sight(sorted(seat.hand))
            if self._hands.get(number) != hand:
                sight.hands.add(seat=number, cards=hand)
                self._hands[number] = hand
        if ends_turn:
            sight.totals.extend(score.total for score in (game.result or standing(known)).scores)
        return sight


def _stops(told: Sequence[Entry], ends: Sequence[int]) -> list[int]:
    """The revision of each turn's end, and of each action that comes before the turn's last."""
    turns = [bisect_left(ends, entry.revision) for entry in told]
    inner = [
        entry.revision
        for entry, turn, following in zip(told, turns, turns[1:], strict=False)
        if turn and turn == following
    ]
    return sorted({*inner, *ends})


def _update(log: Log, game: Game, viewer: Viewer, names: Names) -> Update:
    view = see(game._replace(timer=None), viewer)
    return Update(log.game_id, log.head, view, (), (), names, log.left_at)
