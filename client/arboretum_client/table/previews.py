"""The server's previews of a draft, and the table as it looks with the draft on it."""

from collections.abc import Sequence

from arboretum.v1.cards_pb2 import Action, Tree
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.scores_pb2 import Path
from arboretum_client import sdk
from arboretum_client.cli.render import words
from arboretum_client.table.draft import Draft, Phase


class Previews:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._known: dict[tuple[str, ...], GameView] = {}

    @property
    def exact(self) -> GameView | None:
        """The game after the whole draft, once the server has said."""
        draft = self._draft
        if not draft.card and not draft.discard:
            return draft.view
        return self._known.get(_key(draft.actions))

    async def fetch(self, client: sdk.AsyncClient) -> None:
        actions = self._draft.actions
        self._known[_key(actions)] = (await client.preview(self._draft.game, actions)).game

    def gains(self) -> list[tuple[int, Path]]:
        """Each path that the new tree improves, after what it was worth. The best comes first."""
        draft, after = self._draft, self._nearest()
        before = {path.species: path.points for path in draft.seat.best_paths}
        paths = after.seats[draft.seat.seat - 1].best_paths
        gains = [(before.get(path.species, 0), path) for path in paths]
        return sorted((g for g in gains if g[1].points > g[0]), key=lambda g: g[0] - g[1].points)

    def table(self) -> GameView:
        """The cards move at once. What only the server can tell follows when it has."""
        draft = self._draft
        if not draft.card and not draft.discard:
            return draft.view
        game, after = GameView(), self._nearest()
        game.CopyFrom(draft.view)
        seat = game.seats[game.viewer_seat - 1]
        for action in draft.actions:
            if action.HasField("plant"):
                seat.arboretum.append(Tree(card=action.plant.card, cell=action.plant.cell))
            elif action.HasField("discard"):
                seat.pile.append(action.discard.card)
        del seat.best_paths[:]
        seat.best_paths.extend(after.seats[seat.seat - 1].best_paths)
        if draft.phase is not Phase.PLACE:
            del seat.hand[:], game.rights[:]
            seat.hand.extend(card for card in draft.hand if card != draft.discard)
            game.rights.extend(after.rights or draft.view.rights)
        return game

    def _nearest(self) -> GameView:
        return self.exact or self._known.get(_key(self._draft.actions[:-1])) or self._draft.view


def _key(actions: Sequence[Action]) -> tuple[str, ...]:
    return tuple(map(words.action, actions))
