"""What the hard bot would do in a player's seat, and why."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.access.games import acting_seat, load_for
from arboretum_server.bots import availability
from arboretum_server.bots.answers import Answers
from arboretum_server.bots.coach.candidates import Candidate, advise
from arboretum_server.bots.coach.reasons import Lead
from arboretum_server.games import HintMarks
from arboretum_server.refusals import HintNotAllowed
from arboretum_server.rules.setup import Bot, Person
from arboretum_server.rules.turn import require_turn
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.store import Store
from arboretum_server.views.updates import Update, Views


class Hint(NamedTuple):
    game: Update
    candidates: list[Candidate]
    leads: tuple[Lead, ...]


@dataclass
class Hints:
    store: Store
    events: EventStore
    views: Views
    marks: HintMarks
    answers: Answers

    async def give(self, person: Person, game_id: str, seat: int | None) -> Hint:
        log = await load_for(self.events, person, game_id)
        now = await self.views.update(log, acting_seat(log.game, person, seat))
        others = [who for who in log.game.players if who != person and not isinstance(who, Bot)]
        if log.game.turn and others:
            raise HintNotAllowed(
                phrase(
                    "Hints are only for games in which every other seat is the server's bot or "
                    "your own. You can review this game when it has ended."
                )
            )
        require_turn(now.view)
        availability.require("hard")
        chance = Random(self.store.derive("hint", game_id, str(log.head.revision)))
        question = f"hint {log.game_id} {log.head}"
        found = await self.answers.get(person, question, advise, now.view, chance)
        await self.marks.mark(game_id)
        return Hint(now, *found)
