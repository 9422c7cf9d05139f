"""What is kept of a game that counts."""

import math

from arboretum_server.games import counted_seats
from arboretum_server.ratings import stored_pb2 as stored
from arboretum_server.rules.events import Cause, Dealt, Discarded, Left, TookBack
from arboretum_server.rules.game import Game
from arboretum_server.rules.paths import NO_PATH
from arboretum_server.rules.scoring import Score
from arboretum_server.rules.setup import Bot, Origin, Person
from arboretum_server.store.games.codec import CARDS, NUMBERS
from arboretum_server.store.games.log import Log
from arboretum_server.store.games.summaries import summarise

SPECIES = list(dict.fromkeys(card.species for card in CARDS))

_LEAVINGS = {Cause.RESIGNED: stored.LEAVING_RESIGNED, Cause.TIMED_OUT: stored.LEAVING_TIMED_OUT}
_STEPS_A_DOUBLING = 4


def is_rated(game: Game) -> bool:
    """Creating and joining refuse the rest. No hint is given while another person has a seat."""
    people = {who for who in game.players if isinstance(who, Person)}
    return game.setup.rated and game.setup.origin is Origin.FAIR and len(people) == len(game.places)


def outcome_of(log: Log) -> stored.Outcome | None:
    game, seats = log.game, counted_seats(summarise(log))
    if not seats or not game.result:
        return None
    outcome = stored.Outcome(
        time=log.entries[-1].time,
        rated=is_rated(game),
        private=game.setup.private,
        with_bots=any(isinstance(who, Bot) for who in game.players),
    )
    leavings = {left.seat: _LEAVINGS[left.cause] for left in game.departures}
    for seat, person in seats.items():
        part = outcome.parts.add(
            seat=seat,
            account=person.account,
            rank=game.result.ranks[seat - 1],
            leaving=leavings.get(seat, stored.LEAVING_NONE),
            turns=_turns(log, seat),
        )
        # A leaver's score is the work of the bot that played on.
        if game.result.scores and seat not in leavings:
            _add_score(part, game.result.scores[seat - 1])
    return outcome


def turn_length(step: int) -> int:
    """The milliseconds that a byte of `Part.turns` stands for."""
    return round(1000 * math.exp2(step / _STEPS_A_DOUBLING))


def _turns(log: Log, seat: int) -> bytes:
    steps, began, began_before = [], 0, 0
    for entry in log.entries:
        event = entry.event
        if isinstance(event, Left) and event.seat == seat:
            break
        if isinstance(event, Discarded) and event.seat == seat:
            seconds = max((entry.time - began) / 1000, 1)
            steps.append(round(_STEPS_A_DOUBLING * math.log2(seconds)))
        if isinstance(event, Dealt | Discarded):
            began, began_before = entry.time, began
        elif isinstance(event, TookBack) and event.reopens_turn:
            # The turn counts once, and without the wait for the others to agree.
            began = entry.time - (began - began_before)
            if event.seat == seat:
                steps.pop()
    return bytes(steps)


def _add_score(part: stored.Part, score: Score) -> None:
    paths = {line.species: line.path for line in score.by_species if line.may_score}
    part.total = score.total
    part.species_points.extend(paths.get(species, NO_PATH).points for species in SPECIES)
    best = max(paths.values(), key=lambda path: path.points, default=NO_PATH)
    if best.points:
        part.best_path.cards = bytes(NUMBERS[card] for card in best.cards)
        part.best_path.points = best.points
