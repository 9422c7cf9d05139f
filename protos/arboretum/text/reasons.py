"""A reason as a sentence, from its facts and the game as the seat saw it before the move."""

from arboretum.text import words
from arboretum.v1 import reasons_pb2 as pb
from arboretum.v1.game_pb2 import GameView

_MOST_CARDS = 5


def sentence(reason: pb.Reason, game: GameView) -> str:
    if not reason.species:
        return _of_no_species(reason, game)
    species = words.species(reason.species)
    card = words.card(reason.card) if reason.HasField("card") else ""
    match reason.kind:
        case pb.REASON_KIND_MAKES_PATH:
            return f"{_planting(reason, game)} makes {_path(reason)}."
        case pb.REASON_KIND_OPENS_PATH:
            rest = words.listed([words.card(tree.card) for tree in reason.plan])
            return f"{_opening(reason, game)} opens {_path(reason)}, once you plant {rest}."
        case pb.REASON_KIND_LEAVES_ROOM:
            return (
                f"{_planting(reason, game)} leaves room for your {species} path: "
                f"it would gain from {_any_of(reason)}, which you may yet draw."
            )
        case pb.REASON_KIND_KEEPS_RIGHT:
            return _keeps_right(reason, game)
        case pb.REASON_KIND_CONTESTS_RIGHT:
            return (
                f"{_holding(reason, game)} helps to stop {words.name(game, reason.seat)} from "
                f"scoring {_at_stake(reason, 'their')}: {_sums(reason, game)}."
            )
        case pb.REASON_KIND_CANCELS_EIGHT:
            eight = f"{words.LETTERS[reason.species]}8"
            whose = f"{words.name(game, reason.seat)}'s {eight}" if reason.seat else eight
            where = "" if reason.seat else " in an opponent's hand"
            return (
                f"{_holding(reason, game)} makes {whose}{where} count as 0 "
                f"for the right to score {species}."
            )
        case pb.REASON_KIND_PROTECTS_EIGHT:
            return (
                f"{_holding(reason, game)} protects your {words.LETTERS[reason.species]}8, "
                f"which would count as 0 if an opponent held {card}."
            )
        case pb.REASON_KIND_GIVES_CARD:
            return f"{_offering(reason, game)}, who could plant it for {_path(reason)}."
        case pb.REASON_KIND_GIVES_RIGHT:
            return (
                f"{_offering(reason, game)}, who could hold it for the right to score {species}: "
                f"{_sums(reason, game, 'would hold')}."
            )
        case pb.REASON_KIND_SPARE_DISCARD:
            return f"Discarding {card} gives up a species that nobody has planted."
        case pb.REASON_KIND_IDLE_DRAW:
            return f"Taking {card} instead would add nothing to your paths this turn."
        case pb.REASON_KIND_DRAW_CAN_WAIT:
            return f"{card} can wait: you can still take it second, after seeing the deck's card."
    raise ValueError(f"There are no words for {pb.ReasonKind.Name(reason.kind)}.")


def _of_no_species(reason: pb.Reason, game: GameView) -> str:
    match reason.kind:
        case pb.REASON_KIND_ONLY_MOVE:
            return "There is nowhere else to draw from."
        case pb.REASON_KIND_ENDS_GAME:
            return "Drawing the deck's last card ends the game, so nobody gets another turn."
        case pb.REASON_KIND_PROLONGS_GAME if reason.certain:
            return f"Leaving {game.deck_size} cards in the deck makes sure of another turn for you."
        case pb.REASON_KIND_PROLONGS_GAME if game.deck_size == 1:
            return "Leaving the deck's last card lets the game go on. Drawing it would end it."
        case pb.REASON_KIND_PROLONGS_GAME:
            return f"Leaving all {game.deck_size} cards in the deck puts off the end of the game."
        case pb.REASON_KIND_HASTENS_END:
            return (
                f"Drawing from the deck leaves {words.count(game.deck_size - 1, 'card')} there and "
                "brings the end nearer: whoever draws the last card plays the last turn."
            )
        case pb.REASON_KIND_USEFUL_UNSEEN:
            unseen = game.deck_size + sum(seat.hand_size - len(seat.hand) for seat in game.seats)
            return (
                f"The deck may bring {_any_of(reason)}: {len(reason.cards)} of the "
                f"{words.count(unseen, 'card')} that you haven't seen would improve a path."
            )
    return "No specific reason was found. There is only the hard bot's estimate to go by."


def _keeps_right(reason: pb.Reason, game: GameView) -> str:
    start, stake = _holding(reason, game), _at_stake(reason, "your")
    if reason.certain:
        return (
            f"{start} makes sure of the right to score {stake}: "
            f"you then hold {reason.own_sum}, and nobody can gather more."
        )
    return f"{start} counts towards the right to score {stake}: {_sums(reason, game)}."


def _at_stake(reason: pb.Reason, whose: str) -> str:
    species, points = words.species(reason.species), reason.path.points
    return f"{whose} {species} path, worth {points}" if points else species


def _sums(reason: pb.Reason, game: GameView, verb: str = "then hold") -> str:
    rival = words.name(game, reason.seat)
    shown = any(card.species == reason.species for card in game.seats[reason.seat - 1].hand)
    theirs = f"is known to hold {reason.known_sum}" if shown else "isn't known to hold any"
    return f"you {verb} {reason.own_sum}, and {rival} {theirs}"


def _path(reason: pb.Reason) -> str:
    species, path = words.species(reason.species), reason.path
    more = f", up from {path.points - reason.gain}" * (reason.gain < path.points)
    article = "an" if species[0] in "AEIOU" else "a"
    return f"{article} {species} path worth {path.points}{more} ({words.cards(path.cards)})"


def _any_of(reason: pb.Reason) -> str:
    named = [words.card(card) for card in reason.cards]
    if len(named) > _MOST_CARDS:
        named[_MOST_CARDS - 1 :] = [f"{len(named) - _MOST_CARDS + 1} others"]
    return words.listed(named, "or")


def _planting(reason: pb.Reason, game: GameView) -> str:
    return f"Planting {words.card(reason.card)}{_where(reason, game)}"


def _where(reason: pb.Reason, game: GameView) -> str:
    found = words.neighbour(reason.cell, game, reason.path.cards)
    return f" {words.beside(reason.cell, found)}" if found else ""


def _opening(reason: pb.Reason, game: GameView) -> str:
    if not reason.HasField("card"):
        return f"Keeping the cell{_where(reason, game)} free"
    return _planting(reason, game) if reason.HasField("cell") else _holding(reason, game)


def _holding(reason: pb.Reason, game: GameView) -> str:
    card = words.card(reason.card)
    for seat in game.seats:
        if reason.card in seat.pile[-1:]:
            return f"Taking {card}"
        if reason.card in seat.pile:
            return f"Taking {words.card(seat.pile[-1])} and then {card} from under it"
    return f"Keeping {card} in hand"


def _offering(reason: pb.Reason, game: GameView) -> str:
    card, rival = words.card(reason.card), words.name(game, reason.seat)
    for seat in game.seats:
        if reason.card in seat.pile[-1:]:
            return f"Leaving {card} on its pile would offer it to {rival}"
        if reason.card in seat.pile:
            return f"Taking {words.card(seat.pile[-1])} instead would uncover {card} for {rival}"
    return f"Discarding {card} instead would hand it to {rival}"
