"""What others may know of an account, and its owner's settings."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass

from arboretum.text.language import phrase, tr
from arboretum.text.words import listed
from arboretum_server import limits
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.vacations import current_vacation
from arboretum_server.notation.names import Names, Profile
from arboretum_server.notation.text import quoted
from arboretum_server.notation.times import zones
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person, Player
from arboretum_server.store.stored_pb2 import Account


@dataclass
class Profiles:
    accounts: Accounts
    clock: Callable[[], int]

    async def update(
        self,
        person: Person,
        is_bot: bool | None = None,
        zone: str | None = None,
        language: str | None = None,
        about: str | None = None,
    ) -> Account:
        """The texts have passed through `read_zone`, `read_language` and `read_about`."""

        def edit(account: Account) -> None:
            account.is_bot = account.is_bot if is_bot is None else is_bot
            account.time_zone = account.time_zone if zone is None else zone
            account.language = account.language if language is None else language
            account.about = account.about if about is None else about

        return await self.accounts.update(person, edit)

    async def names_of(
        self, players: Iterable[Player | None], opponents: Container[Player | None] = ()
    ) -> Names:
        """Only of the reader's opponents do they say when a vacation ends."""
        names = {}
        for player in players:
            if isinstance(player, Person) and player not in names:
                profile = self.profile(await self.accounts.recent(player))
                hidden = profile.away_until and player not in opponents
                names[player] = profile._replace(away_until=None) if hidden else profile
        return names

    async def has_vacation(self, person: Person) -> bool:
        """Under way, or booked."""
        account, now = await self.accounts.recent(person), self.clock()
        return any(vacation.end > now for vacation in account.vacations[-1:])

    def profile(self, account: Account) -> Profile:
        """A deleted account's name is in the language that is spoken, so it is for one reader."""
        away = current_vacation(account, self.clock()) if account.vacations else None
        # Translators: it stands in place of the name of a player whose account has been deleted.
        name = account.name or tr("(deleted)")
        return Profile(name, account.is_bot, away.end if away else None, not account.name)


def read_about(text: str, *, is_bot: bool) -> str:
    about = " ".join(limits.ABOUT.text(text).split())
    if about and not is_bot:
        raise InvalidRequest(
            phrase("Only a bot has a description. Mark the account first: arboretum account --bot"),
            field="about",
        )
    return about


def shown_about(account: Account) -> str:
    """The description as others get it, unless they have blocked the bot."""
    return account.about if account.is_bot and not account.disabled else ""


def read_zone(text: str) -> str:
    """A zone's city is enough, unless it has that name in several places."""
    wanted = text.strip().lower().replace(" ", "_")
    found = [zone for zone in zones() if zone.lower() == wanted]
    found = found or sorted(zone for zone in zones() if zone.lower().endswith(f"/{wanted}"))
    if len(found) == 1:
        return found[0]
    raise InvalidRequest(
        phrase(
            "{text} isn't a time zone. Write one such as {examples}.",
            text=quoted(text),
            examples=listed(found, "or") if found else "Europe/Lisbon",
        )
    )
