"""A reason in words, from its facts and the game as the seat saw it before the move.

It has up to four sentences: which move gains how much, the fact, who holds what, and the odds.
A sentence may hold things that stand by themselves: the name of a move ("Keeping O7 in hand"), the
name of a path ("an Oak path worth 5"), and a figure ("about 70%").
"""

from arboretum.text import words
from arboretum.text.language import spoken, tr, tr_plural
from arboretum.v1 import reasons_pb2 as pb
from arboretum.v1.cards_pb2 import SPECIES_OAK
from arboretum.v1.game_pb2 import GameView

_MOST_CARDS = 5
_ABOUT_SUMS = (
    pb.REASON_KIND_KEEPS_RIGHT,
    pb.REASON_KIND_CONTESTS_RIGHT,
    pb.REASON_KIND_CANCELS_EIGHT,
    pb.REASON_KIND_PROTECTS_EIGHT,
    pb.REASON_KIND_GIVES_RIGHT,
)


def sentence(reason: pb.Reason, game: GameView) -> str:
    parts = _side(reason), _fact(reason, game), _sums(reason, game), _odds(reason, game)
    return " ".join(part for part in parts if part)


def odds(chance: float) -> str:
    """Only what follows from the rules is 0 or 1."""
    if chance in (0, 1):
        return words.percent(chance)
    return tr("about {percent}", percent=words.percent(chance))


def _side(reason: pb.Reason) -> str:
    if reason.points:
        points, species = int(reason.points + 0.5), words.species(reason.species)
        if reason.against:
            return tr_plural(
                "The other move gains about {n} point in {species}.",
                "The other move gains about {n} points in {species}.",
                points,
                species=species,
            )
        return tr_plural(
            "This move gains about {n} point in {species}.",
            "This move gains about {n} points in {species}.",
            points,
            species=species,
        )
    if not reason.against or reason.kind in (
        pb.REASON_KIND_OUTWEIGHED,
        pb.REASON_KIND_LOSES_TIE_BREAK,
    ):
        return ""
    if reason.kind == pb.REASON_KIND_NONE_FOUND:
        return tr("The other move is rated higher.")
    # Translators: a sentence follows, which tells what speaks for that move.
    return tr("For the other move:")


def _fact(reason: pb.Reason, game: GameView) -> str:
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
            return tr("Taking {card} would add nothing to your paths this turn.", card=card)
        case pb.REASON_KIND_DRAW_CAN_WAIT:
            return tr(
                "{card} can wait: you can still take it second, after seeing the deck's card.",
                card=card,
            )
        case pb.REASON_KIND_PLAYED_OUT:
            return _played_out(reason, game)
        case pb.REASON_KIND_GETS_PLANTED | pb.REASON_KIND_ENDS_IN_HAND:
            return f"{_fate(reason, game)} {_played_out(reason, game)}"
        case pb.REASON_KIND_TIED_SUM:
            return _tied_sum(reason, game)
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
                "Drawing from the deck leaves {n} card there and brings the end nearer.",
                "Drawing from the deck leaves {n} cards there and brings the end nearer.",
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
        case pb.REASON_KIND_WINS_TIE_BREAK | pb.REASON_KIND_LOSES_TIE_BREAK:
            return _tie_break(reason)
        case pb.REASON_KIND_OUTWEIGHED if reason.against:
            return tr("All in all, the other move still has the better chance of winning.")
        case pb.REASON_KIND_OUTWEIGHED:
            return tr("All in all, this move still has the better chance of winning.")
        case pb.REASON_KIND_CLOSE_CALL:
            return tr("The two moves have about the same chance of winning.")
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
        return tr(
            "{move} counts towards the right to score your {species} path, worth {points}.",
            move=move,
            species=species,
            points=reason.path.points,
        )
    return tr(
        "{move} counts towards the right to score {species}.",
        move=move,
        species=species,
    )


def _contests_right(reason: pb.Reason, game: GameView) -> str:
    move, species = _holding(reason, game), words.species(reason.species)
    name = words.name(game, reason.seat)
    if reason.path.points:
        return tr(
            "{move} helps to stop {name} from scoring their {species} path, worth {points}.",
            move=move,
            name=name,
            species=species,
            points=reason.path.points,
        )
    return tr(
        "{move} helps to stop {name} from scoring {species}.",
        move=move,
        name=name,
        species=species,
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
            "Discarding {card} would hand it to {name}, who could plant it for {path}.",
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
        "Taking {top} would uncover {card} for {name}, who could plant it for {path}.",
        top=top,
        card=card,
        name=name,
        path=path,
    )


def _gives_right(reason: pb.Reason, game: GameView) -> str:
    card, name = words.card(reason.card), words.name(game, reason.seat)
    species = words.species(reason.species)
    top = _top_of_its_pile(reason, game)
    if not top:
        return tr(
            "Discarding {card} would hand it to {name}, "
            "who could hold it for the right to score {species}.",
            card=card,
            name=name,
            species=species,
        )
    if top == card:
        return tr(
            "Leaving {card} on its pile would offer it to {name}, "
            "who could hold it for the right to score {species}.",
            card=card,
            name=name,
            species=species,
        )
    return tr(
        "Taking {top} would uncover {card} for {name}, "
        "who could hold it for the right to score {species}.",
        top=top,
        card=card,
        name=name,
        species=species,
    )


def _favoured_first(reason: pb.Reason, figures: pb.Figures) -> tuple[float, float]:
    """A reason that has named the move it speaks for goes on about that move."""
    both = figures.this_move, figures.other_move
    return (both[1], both[0]) if reason.against else both


def _fate(reason: pb.Reason, game: GameView) -> str:
    this, other = map(words.percent, _favoured_first(reason, reason.fate))
    card, name = words.card(reason.card), words.name(game, reason.fate.seat)
    match reason.kind == pb.REASON_KIND_GETS_PLANTED, reason.fate.seat == game.viewer_seat:
        case True, True:
            return tr(
                "After it you get to plant {card} in {this} of simulated games, not {other}.",
                card=card,
                this=this,
                other=other,
            )
        case True, False:
            return tr(
                "After it {name} gets to plant {card} in {this} of simulated games, not {other}.",
                name=name,
                card=card,
                this=this,
                other=other,
            )
        case False, True:
            return tr(
                "After it you end with {card} in hand, for the right to score, "
                "in {this} of simulated games, not {other}.",
                card=card,
                this=this,
                other=other,
            )
    return tr(
        "After it {name} ends with {card} in hand, for the right to score, "
        "in {this} of simulated games, not {other}.",
        name=name,
        card=card,
        this=this,
        other=other,
    )


def _played_out(reason: pb.Reason, game: GameView) -> str:
    scored, number = reason.scored, spoken().number
    this, other = map(number, _favoured_first(reason, scored))
    if scored.seat == game.viewer_seat:
        return tr(
            "Played out, you score {this} in this species on average, not {other}.",
            this=this,
            other=other,
        )
    return tr(
        "Played out, {name} scores {this} in this species on average, not {other}.",
        name=words.name(game, scored.seat),
        this=this,
        other=other,
    )


def _tied_sum(reason: pb.Reason, game: GameView) -> str:
    name, species = words.name(game, reason.seat), words.species(reason.species)
    if reason.estimate:
        return tr(
            "You and {name} probably both hold {own} in {species}. A tied sum gives both the right "
            "to score, so your path worth {points} would count.",
            name=name,
            own=reason.own_sum,
            species=species,
            points=reason.path.points,
        )
    return tr(
        "You and {name} both hold {own} in {species}. A tied sum gives both the right to score, "
        "so your path worth {points} counts.",
        name=name,
        own=reason.own_sum,
        species=species,
        points=reason.path.points,
    )


def _tie_break(reason: pb.Reason) -> str:
    if reason.kind == pb.REASON_KIND_WINS_TIE_BREAK:
        result = tr(
            "After this move the points end level, and you win the tie-break: "
            "your arboretum has more species."
        )
    elif reason.against:
        result = tr(
            "After this move the points end level, and you lose the tie-break: "
            "your arboretum has fewer species."
        )
    else:
        result = tr(
            "After the other move the points end level, and you lose the tie-break: "
            "your arboretum has fewer species."
        )
    if not reason.estimate:
        return result
    share = tr("So it goes in {share} of the simulated games.", share=odds(reason.chance))
    return f"{result} {share}"


def _sums(reason: pb.Reason, game: GameView) -> str:
    """Without estimates it names only an opponent who is known to hold something."""
    if not reason.species:
        return ""
    if (
        reason.kind == pb.REASON_KIND_OPENS_PATH
        and not reason.own_sum
        and reason.right.this_move < 1
    ):
        return tr(
            "That would leave you no {species} in hand to claim the right to score.",
            species=words.species(reason.species),
        )
    if reason.kind not in _ABOUT_SUMS or (
        reason.kind == pb.REASON_KIND_KEEPS_RIGHT and reason.certain
    ):
        return ""
    sums = [tr("you {sum}", sum=reason.own_sum)]
    for each in reason.holdings:
        name, held = words.name(game, each.seat), each.likely_sum
        sums.append(
            f"{name} {held}" if each.exact else tr("{name} about {sum}", name=name, sum=held)
        )
    if not reason.holdings and reason.known_sum:
        name = words.name(game, reason.seat)
        sums.append(tr("{name} {sum} in known cards", name=name, sum=reason.known_sum))
    if len(sums) == 1:
        return tr("You then hold {own}.", own=reason.own_sum)
    # Translators: {sums} is such as "you 9, Ana about 5 and Ben 0".
    return tr("Sums in hand: {sums}.", sums=words.listed(sums))


def _odds(reason: pb.Reason, game: GameView) -> str:
    if reason.HasField("right"):
        return _right(reason, game)
    if reason.HasField("turns"):
        this, other = map(spoken().number, _favoured_first(reason, reason.turns))
        if reason.turns.seat == game.viewer_seat:
            return tr(
                "You gain time to plant, and more of it than the others: "
                "on average your further turns come to {this}, not {other}.",
                this=this,
                other=other,
            )
        return tr(
            "{name} loses more time to plant than you do: "
            "on average their further turns come to {this}, not {other}.",
            name=words.name(game, reason.turns.seat),
            this=this,
            other=other,
        )
    if reason.lead > 0:
        return tr_plural(
            "That leaves less time to catch you: as things stand, you lead by about {n} point.",
            "That leaves less time to catch you: as things stand, you lead by about {n} points.",
            reason.lead,
        )
    if reason.lead < 0:
        return tr_plural(
            "You need the time: as things stand, you trail by about {n} point.",
            "You need the time: as things stand, you trail by about {n} points.",
            -reason.lead,
        )
    return ""


def _right(reason: pb.Reason, game: GameView) -> str:
    right, name = reason.right, words.name(game, reason.right.seat)
    this, other, mine = (
        odds(right.this_move),
        odds(right.other_move),
        right.seat == game.viewer_seat,
    )
    if reason.kind == pb.REASON_KIND_OPENS_PATH:
        return tr("With those planted, your chance of the right to score it is {odds}.", odds=this)
    if reason.kind == pb.REASON_KIND_GIVES_RIGHT:
        low, high = sorted((right.this_move, right.other_move))
        return tr(
            "Taking it would raise {name}'s chance of that right from {low} to {high}.",
            name=name,
            low=odds(low),
            high=odds(high),
        )
    if this == other and mine:
        return tr("Your chance of the right to score it is {odds}.", odds=this)
    if this == other:
        return tr("{name}'s chance of the right to score it is {odds}.", name=name, odds=this)
    if mine:
        return tr(
            "Your chance of the right to score it is {this} after this move, "
            "and {other} after the other.",
            this=this,
            other=other,
        )
    return tr(
        "{name}'s chance of the right to score it is {this} after this move, "
        "and {other} after the other.",
        name=name,
        this=this,
        other=other,
    )


def _eight(reason: pb.Reason) -> str:
    return f"{words.LETTERS[reason.species]}8"


def _path(reason: pb.Reason) -> str:
    points, cards = reason.path.points, words.cards(reason.path.cards)
    worth = tr("worth {points} ({cards})", points=points, cards=cards)
    if (before := points - reason.gain) > 0:
        worth = tr(
            "worth {points} ({cards}), up from {before}", points=points, cards=cards, before=before
        )
    if reason.species == SPECIES_OAK:
        # Translators: Oak has a message to itself only because of the English "an".
        return tr("an Oak path {worth}", worth=worth)
    species = words.species(reason.species)
    return tr("a {species} path {worth}", species=species, worth=worth)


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
