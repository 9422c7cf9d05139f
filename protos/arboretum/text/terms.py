"""A game's terms: its deal, clock and rules options, which a player must know before joining."""

from collections.abc import Callable, Iterator
from datetime import timedelta

from arboretum.text import durations, words
from arboretum.text.language import tr
from arboretum.v1 import setup_pb2
from arboretum.v1.game_pb2 import GameSummary
from arboretum.v1.setup_pb2 import ORIGIN_FAIR, Clock, Options, Origin, Setup

Game = GameSummary | Setup


def origin(game: Game) -> str:
    """Such as "seeded", for the terminal. Empty for a fair deal."""
    if game.origin == ORIGIN_FAIR:
        return ""
    known = game.origin in Origin.values()
    return Origin.Name(game.origin).removeprefix("ORIGIN_").lower() if known else "unusual"


def fast(clock: Clock) -> bool:
    """Whether it runs on during a vacation."""
    return clock.HasField("per_turn") and clock.per_turn.ToTimedelta() < timedelta(days=1)


def stakes(game: Game) -> list[str]:
    """What its result counts for, as labels."""
    league = [game.pairing.title] if game.HasField("pairing") else []
    return [*league, tr("rated")] if game.rated else league


def unusual(game: Game) -> bool:
    """Whether it has terms that could cost an unwary player the game, or their rating."""
    hasty = fast(game.clock) or game.clock.strict
    return bool(origin(game) or hasty or options(game.options) or game.rated)


def in_full(game: Game) -> list[str]:
    """As phrases, for a game that can still be joined. The gravest come first."""
    deal = [f"{origin(game)}, so somebody may know the deck"] if origin(game) else []
    phrases = [*deal, *stakes(game), words.clock(game.clock), *options(game.options)]
    if _unusual_takebacks(game):
        phrases.append("takebacks" if game.takebacks else "no takebacks")
    return phrases


def in_brief(game: Game) -> list[str]:
    """As phrases, for a game that is under way."""
    clock = words.clock(game.clock) if game.HasField("clock") else ""
    return [phrase for phrase in (origin(game), *stakes(game), clock) if phrase]


def sentences(
    setup: Setup, *, joinable: bool, length: Callable[[timedelta], str] = durations.in_brief
) -> list[str]:
    return list(_sentences(setup, joinable, length))


def _sentences(setup: Setup, joinable: bool, length: Callable[[timedelta], str]) -> Iterator[str]:
    if setup.private:
        yield tr("This game is private.")
    if setup.rated:
        yield tr("This game is rated.")
    if setup.HasField("pairing"):
        yield tr("It is a league game: {title}.", title=setup.pairing.title)
        if joinable:
            yield tr("Whoever doesn't take their seat loses by walkover.")
    if setup.clock.strict:
        yield tr(
            "The clock is {clock}: a late player is timed out at once.",
            clock=words.clock(setup.clock, length),
        )
    elif setup.HasField("clock"):
        yield tr("The clock is {clock}.", clock=words.clock(setup.clock, length))
    elif joinable:
        yield tr("There is no clock.")
    if joinable and fast(setup.clock):
        yield tr("A vacation doesn't pause a clock this fast.")
    if not setup.options.one_cancels_eight:
        yield tr("A 1 doesn't cancel an 8 in this game.")
    if setup.options.opening_discards:
        yield tr("This game has opening discards.")
    if _unusual_takebacks(setup) and setup.takebacks:
        yield tr("A turn can be taken back, if the others agree.")
    elif _unusual_takebacks(setup) and joinable:
        yield tr("This game has no takebacks.")
    if setup.origin != ORIGIN_FAIR:
        yield _known_deal(setup)


def _known_deal(setup: Setup) -> str:
    match setup.origin:
        case setup_pb2.ORIGIN_SEEDED:
            return tr("The deal is seeded, so somebody may know the deck.")
        case setup_pb2.ORIGIN_IMPORTED:
            return tr("The deal is imported, so somebody may know the deck.")
        case setup_pb2.ORIGIN_FORKED:
            return tr("The deal is forked, so somebody may know the deck.")
    return tr("The deal is unusual, so somebody may know the deck.")


def options(chosen: Options) -> list[str]:
    """A label for each rule that isn't the usual one."""
    labels = [] if chosen.one_cancels_eight else [tr("a 1 doesn't cancel an 8")]
    return [*labels, tr("opening discards")] if chosen.opening_discards else labels


def _unusual_takebacks(game: Game) -> bool:
    """A game usually has them, unless it is rated or in a league."""
    return game.takebacks == bool(stakes(game))
