"""What becomes of a profile when its account is closed, and its part of the player's download."""

from collections.abc import Mapping
from dataclasses import dataclass

from google.protobuf.json_format import MessageToDict

from arboretum_server.accounts.profiles import Profiles
from arboretum_server.ratings import views
from arboretum_server.ratings.profiles import PlayerProfiles
from arboretum_server.rules.setup import Person


@dataclass
class ProfileData:
    players: PlayerProfiles
    profiles: Profiles

    async def disable(self, person: Person) -> None:
        """The list leaves out a disabled account as it is read, so nothing need be put back."""

    async def delete(self, person: Person) -> None:
        """Its results stay, without a name, since others' ratings rest on them."""
        await self.players.change_settings(person, {"listed": False})

    async def download(self, person: Person) -> Mapping[str, object]:
        seen = await self.players.own_profile(person, rating_hidden=False)
        names = await self.profiles.names_of([person, *views.named_in(seen.totals.latest)])
        sections = {
            "profile": views.profile(seen, names),
            "profile_settings": views.settings(await self.profiles.accounts.get(person)),
        }
        return {
            name: MessageToDict(message, always_print_fields_with_no_presence=True)
            for name, message in sections.items()
        }
