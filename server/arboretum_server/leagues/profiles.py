"""The names of a league's players, among whom may be the server's own levels."""

from collections.abc import Container, Iterable

from arboretum_server.accounts.profiles import Profiles
from arboretum_server.leagues.rules.levels import level_of, without_levels
from arboretum_server.notation.names import Names, Profile
from arboretum_server.rules.setup import Person, Player


class LeagueProfiles(Profiles):
    async def names_of(
        self, players: Iterable[Player | None], opponents: Container[Player | None] = ()
    ) -> Names:
        every = [player for player in players if isinstance(player, Person)]
        levels = {each: Profile(each.account, is_bot=True) for each in every if level_of(each)}
        return {**await super().names_of(without_levels(every), opponents), **levels}

    async def has_vacation(self, person: Person) -> bool:
        return not level_of(person) and await super().has_vacation(person)
