"""Players, and a game's setup."""

from collections.abc import Sequence

from arboretum.v1 import setup_pb2 as pb
from arboretum_server.bots import LEVELS
from arboretum_server.notation.names import Names, seat_names
from arboretum_server.rules.events import Cause
from arboretum_server.rules.setup import Bot, Person, Player, Setup

BOT_LEVELS = {level: pb.BotLevel.Value(f"BOT_LEVEL_{level.upper()}") for level in LEVELS}
CAUSES = {cause: pb.LeaveCause.Value(f"LEAVE_CAUSE_{cause.name}") for cause in Cause}


def person(who: Person | None, names: Names) -> pb.Player | None:
    return pb.Player(name=names[who], account_id=who.account) if who else None


def seated(players: Sequence[Player | None], names: Names) -> list[pb.Player | None]:
    return [
        pb.Player(name=name, bot_level=BOT_LEVELS[who.level])
        if isinstance(who, Bot)
        else person(who, names)
        for who, name in zip(players, seat_names(players, names), strict=True)
    ]


def setup(fixed: Setup, names: Names) -> pb.Setup:
    return pb.Setup(
        creator=person(fixed.creator, names),
        players=len(fixed.places),
        options=pb.Options(
            one_cancels_eight=fixed.options.one_cancels_eight,
            opening_discards=fixed.options.opening_discards,
        ),
        starter=fixed.starter or 0,
        origin=pb.Origin.Value(f"ORIGIN_{fixed.origin.name}"),
        seed_hash=fixed.seed_hash,
    )
