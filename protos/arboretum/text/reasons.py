"""A reason as a sentence, from its facts and the game as the seat saw it before the move.

A sentence may hold three things that stand by themselves: the name of a move ("Keeping O7 in
hand"), the name of a path ("an Oak path worth 5"), and after a colon, who holds what.
"""

from arboretum.text import words
from arboretum.text.language import tr, tr_plural
from arboretum.v1 import reasons_pb2 as pb
from arboretum.v1.cards_pb2 import SPECIES_OAK
from arboretum.v1.game_pb2 import GameView

_MOST_CARDS = 5


def sentence(reason: pb.Reason, game: GameView) -> str:
    if not reason.species:
        return _of_no_species(reason, game)
    card = words.card(reason.card) if reason.HasField("card") else ""
    match reason.kind:
        case pb.REASON_KIND_MAKES_PATH:
            # Translators: {move} is such as "Planting O5 left of M3" or "Keeping O7 in hand", and
            # {path} such as "an Oak path worth 5 (O1 M3 O5)". So they are in all reasons.
            return tr("{move} makes {path}.", move=_planting(reason, game), path=_path(reason))
        case pb.REASON_KIND_OPENS_PATH:
            return tr(
                "{move} opens {path}, once you plant {cards}.",
                move=_opening(reason, game),
                path=_path(reason),
                cards=words.listed([words.card(tree.card) for tree in reason.plan]),
            )
        case pb.REASON_KIND_LEAVES_ROOM:
            return tr(
                "{move} leaves room for your {species} path: "
                "it would gain from {cards}, which you may yet draw.",
                move=_planting(reason, game),
                species=words.species(reason.species),
                cards=_any_of(reason),
            )
        case pb.REASON_KIND_KEEPS_RIGHT if reason.certain:
            return _secures_right(reason, game)
        case pb.REASON_KIND_KEEPS_RIGHT:
            return _keeps_right(reason, game)
        case pb.REASON_KIND_CONTESTS_RIGHT:
            return _contests_right(reason, game)
        case pb.REASON_KIND_CANCELS_EIGHT:
            return _cancels_eight(reason, game)
        case pb.REASON_KIND_PROTECTS_EIGHT:
            return tr(
                "{move} protects your {eight}, which would count as 0 if an opponent held {card}.",
                move=_holding(reason, game),
                eight=_eight(reason),
                card=card,
            )
        case pb.REASON_KIND_GIVES_CARD:
            return _gives_card(reason, game)
        case pb.REASON_KIND_GIVES_RIGHT:
            return _gives_right(reason, game)
        case pb.REASON_KIND_SPARE_DISCARD:
            return tr("Discarding {card} gives up a species that nobody has planted.", card=card)
        case pb.REASON_KIND_IDLE_DRAW:
            return tr("Taking {card} instead would add nothing to your paths this turn.", card=card)
        case pb.REASON_KIND_DRAW_CAN_WAIT:
            return tr(
                "{card} can wait: you can still take it second, after seeing the deck's card.",
                card=card,
            )
    raise ValueError(f"There are no words for {pb.ReasonKind.Name(reason.kind)}.")


def _of_no_species(reason: pb.Reason, game: GameView) -> str:
    match reason.kind:
        case pb.REASON_KIND_ONLY_MOVE:
            return tr("There is nowhere else to draw from.")
        case pb.REASON_KIND_ENDS_GAME:
            return tr("Drawing the deck's last card ends the game, so nobody gets another turn.")
        case pb.REASON_KIND_PROLONGS_GAME if reason.certain:
            return tr_plural(
                "Leaving {n} card in the deck makes sure of another turn for you.",
                "Leaving {n} cards in the deck makes sure of another turn for you.",
                game.deck_size,
            )
        case pb.REASON_KIND_PROLONGS_GAME if game.deck_size == 1:
            return tr("Leaving the deck's last card lets the game go on. Drawing it would end it.")
        case pb.REASON_KIND_PROLONGS_GAME:
            return tr_plural(
                "Leaving {n} card in the deck puts off the end of the game.",
                "Leaving all {n} cards in the deck puts off the end of the game.",
                game.deck_size,
            )
        case pb.REASON_KIND_HASTENS_END:
            return tr_plural(
                "Drawing from the deck leaves {n} card there and brings the end nearer: "
                "whoever draws the last card plays the last turn.",
                "Drawing from the deck leaves {n} cards there and brings the end nearer: "
                "whoever draws the last card plays the last turn.",
                game.deck_size - 1,
            )
        case pb.REASON_KIND_USEFUL_UNSEEN:
            return tr_plural(
                "The deck may bring {cards}: "
                "{useful} of the {n} card that you haven't seen would improve a path.",
                "The deck may bring {cards}: "
                "{useful} of the {n} cards that you haven't seen would improve a path.",
                game.deck_size + sum(seat.hand_size - len(seat.hand) for seat in game.seats),
                cards=_any_of(reason),
                useful=len(reason.cards),
            )
    return tr("No specific reason was found. There is only the hard bot's estimate to go by.")


def _secures_right(reason: pb.Reason, game: GameView) -> str:
    move, species = _holding(reason, game), words.species(reason.species)
    if reason.path.points:
        return tr(
            "{move} makes sure of the right to score your {species} path, worth {points}: "
            "you then hold {own}, and nobody can gather more.",
            move=move,
            species=species,
            points=reason.path.points,
            own=reason.own_sum,
        )
    return tr(
        "{move} makes sure of the right to score {species}: "
        "you then hold {own}, and nobody can gather more.",
        move=move,
        species=species,
        own=reason.own_sum,
    )


def _keeps_right(reason: pb.Reason, game: GameView) -> str:
    move, species = _holding(reason, game), words.species(reason.species)
    if reason.path.points:
        # Translators: {sums} is such as "you then hold 9, and Ana is known to hold 5".
        return tr(
            "{move} counts towards the right to score your {species} path, worth {points}: {sums}.",
            move=move,
            species=species,
            points=reason.path.points,
            sums=_sums(reason, game),
        )
    return tr(
        "{move} counts towards the right to score {species}: {sums}.",
        move=move,
        species=species,
        sums=_sums(reason, game),
    )


def _contests_right(reason: pb.Reason, game: GameView) -> str:
    move, species = _holding(reason, game), words.species(reason.species)
    name, sums = words.name(game, reason.seat), _sums(reason, game)
    if reason.path.points:
        return tr(
            "{move} helps to stop {name} from scoring their {species} path, worth {points}: "
            "{sums}.",
            move=move,
            name=name,
            species=species,
            points=reason.path.points,
            sums=sums,
        )
    return tr(
        "{move} helps to stop {name} from scoring {species}: {sums}.",
        move=move,
        name=name,
        species=species,
        sums=sums,
    )


def _cancels_eight(reason: pb.Reason, game: GameView) -> str:
    move, species = _holding(reason, game), words.species(reason.species)
    if reason.seat:
        return tr(
            "{move} makes {name}'s {eight} count as 0 for the right to score {species}.",
            move=move,
            name=words.name(game, reason.seat),
            eight=_eight(reason),
            species=species,
        )
    return tr(
        "{move} makes {eight} in an opponent's hand count as 0 for the right to score {species}.",
        move=move,
        eight=_eight(reason),
        species=species,
    )


def _gives_card(reason: pb.Reason, game: GameView) -> str:
    card, name, path = words.card(reason.card), words.name(game, reason.seat), _path(reason)
    top = _top_of_its_pile(reason, game)
    if not top:
        return tr(
            "Discarding {card} instead would hand it to {name}, who could plant it for {path}.",
            card=card,
            name=name,
            path=path,
        )
    if top == card:
        return tr(
            "Leaving {card} on its pile would offer it to {name}, who could plant it for {path}.",
            card=card,
            name=name,
            path=path,
        )
    return tr(
        "Taking {top} instead would uncover {card} for {name}, who could plant it for {path}.",
        top=top,
        card=card,
        name=name,
        path=path,
    )


def _gives_right(reason: pb.Reason, game: GameView) -> str:
    card, name = words.card(reason.card), words.name(game, reason.seat)
    species, sums = words.species(reason.species), _sums_otherwise(reason, game)
    top = _top_of_its_pile(reason, game)
    if not top:
        return tr(
            "Discarding {card} instead would hand it to {name}, "
            "who could hold it for the right to score {species}: {sums}.",
            card=card,
            name=name,
            species=species,
            sums=sums,
        )
    if top == card:
        return tr(
            "Leaving {card} on its pile would offer it to {name}, "
            "who could hold it for the right to score {species}: {sums}.",
            card=card,
            name=name,
            species=species,
            sums=sums,
        )
    return tr(
        "Taking {top} instead would uncover {card} for {name}, "
        "who could hold it for the right to score {species}: {sums}.",
        top=top,
        card=card,
        name=name,
        species=species,
        sums=sums,
    )


def _sums(reason: pb.Reason, game: GameView) -> str:
    name, own = words.name(game, reason.seat), reason.own_sum
    if _rival_has_shown_any(reason, game):
        return tr(
            "you then hold {own}, and {name} is known to hold {known}",
            own=own,
            name=name,
            known=reason.known_sum,
        )
    return tr("you then hold {own}, and {name} isn't known to hold any", own=own, name=name)


def _sums_otherwise(reason: pb.Reason, game: GameView) -> str:
    name, own = words.name(game, reason.seat), reason.own_sum
    if _rival_has_shown_any(reason, game):
        return tr(
            "you would hold {own}, and {name} is known to hold {known}",
            own=own,
            name=name,
            known=reason.known_sum,
        )
    return tr("you would hold {own}, and {name} isn't known to hold any", own=own, name=name)


def _rival_has_shown_any(reason: pb.Reason, game: GameView) -> bool:
    return any(card.species == reason.species for card in game.seats[reason.seat - 1].hand)


def _eight(reason: pb.Reason) -> str:
    return f"{words.LETTERS[reason.species]}8"


def _path(reason: pb.Reason) -> str:
    points, cards = reason.path.points, words.cards(reason.path.cards)
    worth = tr("worth {points}", points=points)
    if reason.gain < points:
        worth = tr("worth {points}, up from {before}", points=points, before=points - reason.gain)
    if reason.species == SPECIES_OAK:
        # Translators: Oak has a message to itself only because of the English "an".
        return tr("an Oak path {worth} ({cards})", worth=worth, cards=cards)
    species = words.species(reason.species)
    return tr("a {species} path {worth} ({cards})", species=species, worth=worth, cards=cards)


def _any_of(reason: pb.Reason) -> str:
    named = [words.card(card) for card in reason.cards]
    if len(named) > _MOST_CARDS:
        rest = len(named) - _MOST_CARDS + 1
        # Translators: it ends a list of cards.
        named[_MOST_CARDS - 1 :] = [tr_plural("{n} other", "{n} others", rest)]
    return words.listed(named, "or")


def _planting(reason: pb.Reason, game: GameView) -> str:
    card = words.card(reason.card)
    if where := _where(reason, game):
        # Translators: {where} is such as "left of M3".
        return tr("Planting {card} {where}", card=card, where=where)
    return tr("Planting {card}", card=card)


def _where(reason: pb.Reason, game: GameView) -> str:
    tree = words.neighbour(reason.cell, game, reason.path.cards)
    return words.beside(reason.cell, tree) if tree else ""


def _opening(reason: pb.Reason, game: GameView) -> str:
    if reason.HasField("card"):
        return _planting(reason, game) if reason.HasField("cell") else _holding(reason, game)
    if where := _where(reason, game):
        return tr("Keeping the cell {where} free", where=where)
    return tr("Keeping the cell free")


def _holding(reason: pb.Reason, game: GameView) -> str:
    card, top = words.card(reason.card), _top_of_its_pile(reason, game)
    if not top:
        return tr("Keeping {card} in hand", card=card)
    if top == card:
        return tr("Taking {card}", card=card)
    return tr("Taking {top} and then {card} from under it", top=top, card=card)


def _top_of_its_pile(reason: pb.Reason, game: GameView) -> str:
    """Empty unless the reason's card is in a pile."""
    return next((words.card(seat.pile[-1]) for seat in game.seats if reason.card in seat.pile), "")
