"""Turning a command into events."""

from arboretum_server.rules import clocks, endings, seating
from arboretum_server.rules.calling_off import call_off
from arboretum_server.rules.commands import (
    Annul,
    CallOff,
    Command,
    CountForLeague,
    Create,
    Deal,
    Expire,
    Join,
    Leave,
    Play,
    Reshuffle,
    TakeBack,
)
from arboretum_server.rules.events import Event, LeagueChanged
from arboretum_server.rules.evolve import evolve
from arboretum_server.rules.game import Game
from arboretum_server.rules.sight import see
from arboretum_server.rules.taking_back import take_back
from arboretum_server.rules.turn import outcome, rehearse


def decide(game: Game | None, command: Command) -> list[Event]:
    """The events that the command causes. Raises a Refusal if the rules forbid it."""
    if isinstance(command, Create):
        return [seating.create(command)]
    if game is None:
        raise ValueError("a game begins with Create")
    match command:
        case Join():
            return [seating.join(game, command)]
        case Deal():
            return [seating.deal(game, command)]
        case Reshuffle():
            return [seating.reshuffle(game, command)]
        case Play():
            return _play(game, command)
        case Leave():
            return endings.leave(game, command)
        case CallOff():
            return call_off(game, command)
        case TakeBack():
            return take_back(game, command)
        case Expire(not_needed):
            return endings.expire(game, not_needed)
        case Annul(note):
            return endings.annul(game, note)
        case CountForLeague(counts):
            pairing = game.setup.pairing
            return (
                [LeagueChanged(counts)]
                if game.turn and pairing and pairing.detached == counts
                else []
            )
        case _:
            return clocks.decide(game, command)


def _play(game: Game, command: Play) -> list[Event]:
    after = rehearse(see(game, command.seat), command.actions)
    if after.game.turn and len(command.actions) == 1:
        return [outcome(game, command.seat, command.actions[0])]
    events: list[Event] = []
    for action in command.actions:
        events.append(outcome(game, command.seat, action))
        game = evolve(game, events[-1])
        if game.turn is None:
            events.append(endings.final_score(game))
    return events
