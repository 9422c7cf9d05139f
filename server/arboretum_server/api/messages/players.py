"""Players, and a game's setup."""

from collections.abc import Sequence

from arboretum.v1 import setup_pb2 as pb
from arboretum_server.bots import LEVELS
from arboretum_server.notation.names import Names, seat_names
from arboretum_server.rules.events import Cause
from arboretum_server.rules.setup import Bot, Label, Origin, Person, Player, Setup

BOT_LEVELS = {level: pb.BotLevel.Value(f"BOT_LEVEL_{level.upper()}") for level in LEVELS}
ORIGINS = {origin: pb.Origin.Value(f"ORIGIN_{origin.name}") for origin in Origin}
CAUSES = {cause: pb.LeaveCause.Value(f"LEAVE_CAUSE_{cause.name}") for cause in Cause}


def person(who: Person | None, names: Names) -> pb.Player | None:
    return pb.Player(name=names[who], account_id=who.account) if who else None


def seated(players: Sequence[Player | None], names: Names) -> list[pb.Player | None]:
    def message(who: Player | None, name: str) -> pb.Player | None:
        if isinstance(who, Bot | Label):
            level = who.level if isinstance(who, Bot) else who.bot_level
            return pb.Player(name=name, bot_level=BOT_LEVELS.get(level, pb.BOT_LEVEL_UNSPECIFIED))
        return person(who, names)

    return list(map(message, players, seat_names(players, names)))


def setup(fixed: Setup, names: Names) -> pb.Setup:
    return pb.Setup(
        creator=person(fixed.creator, names),
        players=len(fixed.places),
        options=pb.Options(
            one_cancels_eight=fixed.options.one_cancels_eight,
            opening_discards=fixed.options.opening_discards,
        ),
        starter=fixed.starter or 0,
        origin=ORIGINS[fixed.origin],
        seed_hash=fixed.seed_hash,
        parent_game_id=fixed.parent.game_id if fixed.parent else "",
        parent_turn=fixed.parent.turn if fixed.parent else 0,
    )
