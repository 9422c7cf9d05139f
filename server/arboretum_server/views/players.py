"""Players, and a game's setup."""

from collections.abc import Sequence

from arboretum.text.leagues import title
from arboretum.v1 import setup_pb2 as pb
from arboretum_server.accounts.blocks import reader_has_blocked
from arboretum_server.notation.names import Names, seat_names
from arboretum_server.rules.events import Cause
from arboretum_server.rules.setup import (
    Bot,
    Clock,
    Guest,
    Label,
    Options,
    Origin,
    Pairing,
    Person,
    Player,
    Setup,
)
from arboretum_server.views.times import duration, timestamp

BOT_LEVELS = {
    name.removeprefix("BOT_LEVEL_").lower(): number
    for name, number in pb.BotLevel.items()
    if number
}
ORIGINS = {origin: pb.Origin.Value(f"ORIGIN_{origin.name}") for origin in Origin}
GUESTS = {None: pb.GUEST_UNSPECIFIED} | {g: pb.Guest.Value(f"GUEST_{g.name}") for g in Guest}
CAUSES = {cause: pb.LeaveCause.Value(f"LEAVE_CAUSE_{cause.name}") for cause in Cause}


def person(who: Person | None, names: Names) -> pb.Player | None:
    if who is None:
        return None
    name, is_bot, away_until, deleted, offline = names[who]
    return pb.Player(
        name=name,
        account_id=who.account,
        is_bot=is_bot,
        away_until=timestamp(away_until),
        deleted=deleted,
        offline=offline,
    )


def seated(players: Sequence[Player | None], names: Names) -> list[pb.Player | None]:
    def message(who: Player | None, name: str) -> pb.Player | None:
        if isinstance(who, Bot | Label):
            level = who.level if isinstance(who, Bot) else who.bot_level
            number = BOT_LEVELS.get(level, pb.BOT_LEVEL_UNSPECIFIED)
            return pb.Player(name=name, bot_level=number, is_bot=bool(level))
        return person(who, names)

    return list(map(message, players, seat_names(players, names)))


def setup(fixed: Setup, names: Names) -> pb.Setup:
    return pb.Setup(
        creator=person(fixed.creator, names),
        players=len(fixed.places),
        options=options(fixed.options),
        starter=fixed.starter or 0,
        origin=ORIGINS[fixed.origin],
        seed_hash=fixed.seed_hash,
        parent_game_id=fixed.parent.game_id if fixed.parent else "",
        parent_turn=fixed.parent.turn if fixed.parent else 0,
        clock=clock(fixed.clock),
        private=fixed.private,
        rematch_of=fixed.rematch_of,
        rated=fixed.rated,
        pairing=pairing(fixed.pairing, fixed.creator),
        expire_time=timestamp(fixed.expires),
        takebacks=fixed.takebacks,
    )


def pairing(made: Pairing | None, organiser: Person) -> pb.Pairing | None:
    if made is None or made.detached:
        return None
    name = made.competition if reader_has_blocked(organiser) else made.name
    return pb.Pairing(
        league_id=made.competition,
        title=title(name, made.season, made.round),
        league_name=name,
        season=made.season,
        round=made.round,
    )


def options(chosen: Options) -> pb.Options:
    return pb.Options(
        one_cancels_eight=chosen.one_cancels_eight, opening_discards=chosen.opening_discards
    )


def clock(chosen: Clock | None) -> pb.Clock | None:
    if chosen is None:
        return None
    per_turn, strict, skips_weekends = chosen
    return pb.Clock(per_turn=duration(per_turn), strict=strict, skip_weekends=skips_weekends)
