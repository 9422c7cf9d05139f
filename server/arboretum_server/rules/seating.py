"""Before the first turn: creating a game, taking seats and dealing."""

from arboretum_server.rules.cards import HAND_SIZE, PLAYER_COUNTS, Cards, cards_in_play
from arboretum_server.rules.commands import Create, Deal, Join, Reshuffle
from arboretum_server.rules.events import Created, Dealt, Joined, Reshuffled
from arboretum_server.rules.game import Game, Place, Step
from arboretum_server.rules.refusals import (
    AlreadyLeft,
    AlreadySeated,
    GameOver,
    InvalidSetup,
    NoSuchSeat,
    SeatTaken,
    Why,
)
from arboretum_server.rules.setup import Origin, Setup, is_bot


def create(command: Create) -> Created:
    setup = command.setup
    players = len(setup.places)
    require_player_count(players)
    if setup.starter is not None and not 1 <= setup.starter <= players:
        raise InvalidSetup(Why.STARTER_HAS_NO_SEAT, {"seats": players, "starter": setup.starter})
    if setup.private and setup.has_free_seat and setup.origin is not Origin.IMPORTED:
        raise InvalidSetup(Why.PRIVATE_WITH_FREE_SEAT)
    if setup.rated:
        _require_ratable(setup)
    return Created(setup, command.opening)


def _require_ratable(setup: Setup) -> None:
    taken = [who for who in setup.places if who]
    if setup.origin is not Origin.FAIR:
        raise InvalidSetup(Why.RATED_AND_SEEDED)
    if any(map(is_bot, taken)):
        raise InvalidSetup(Why.RATED_WITH_BOT)
    if len(set(taken)) < len(taken):
        raise InvalidSetup(Why.RATED_WITH_TWO_SEATS)


def require_player_count(players: int) -> None:
    if players not in PLAYER_COUNTS:
        raise InvalidSetup(Why.PLAYER_COUNT, {"players": players})


def require_seat(game: Game, seat: int) -> None:
    if seat not in game.seat_numbers:
        raise NoSuchSeat(Why.NO_SUCH_SEAT, {"seats": len(game.seats)}, seat=seat)


def join(game: Game, command: Join) -> Joined:
    if game.result:
        raise GameOver(Why.JOINING_AFTER_END)
    person, seat = command.person, command.seat
    if (own := game.seats_of(person)) and set(own) <= set(game.leavers):
        raise AlreadyLeft(Why.JOINING_AFTER_LEAVING)
    invited = game.invitations_of(person)
    # An invitation is good for one seat a person.
    opened = [n for n in command.opens if game.place(n).guest and person not in game.people]
    available = invited + opened + [n for n in game.seat_numbers if game.place(n) == Place()]
    if game.setup.rated:
        if held := game.seats_of(person):
            raise AlreadySeated(Why.SEATED_IN_RATED_GAME, seat=held[0])
        available = invited or available
    if seat is not None:
        require_seat(game, seat)
    elif (held := game.seats_of(person)) and not invited:
        if available:
            raise AlreadySeated(Why.SEATED_AND_ANOTHER_FREE, {"other": available[0]}, seat=held[0])
        raise AlreadySeated(Why.SEATED, seat=held[0])
    if not available:
        raise SeatTaken(Why.NO_SEAT_FREE)
    if seat is not None and seat not in available:
        raise SeatTaken(Why.SEAT_NOT_FREE, {"other": available[0]}, seat=seat)
    return Joined(seat or available[0], person, command.random_value)


def deal(game: Game, command: Deal) -> Dealt:
    """Seven cards from the top to each seat in order, then any opening discards."""
    if game.dealt or game.result or not game.full:
        raise InvalidSetup(Why.DEAL_NOT_DUE)
    if tuple(sorted(command.shuffled)) != cards_in_play(len(game.seats)):
        raise InvalidSetup(Why.WRONG_DECK)
    starter = game.setup.starter or command.starter
    require_seat(game, starter)
    cards = iter(command.shuffled)

    def take(count: int) -> Cards:
        return tuple(next(cards) for _ in range(count))

    opening = game.setup.options.opening_discards
    hands = tuple(take(HAND_SIZE) for _ in game.seats)
    piles = tuple(take(1 if opening and seat != starter else 0) for seat in game.seat_numbers)
    return Dealt(hands, piles, tuple(cards), starter)


def reshuffle(game: Game, command: Reshuffle) -> Reshuffled:
    if game.turn is None or game.turn.step is not Step.FIRST_DRAW:
        raise InvalidSetup(Why.RESHUFFLE_NOT_DUE)
    if sorted(command.deck) != sorted(game.deck):
        raise InvalidSetup(Why.WRONG_RESHUFFLE)
    return Reshuffled(command.deck)
