"""An account's language: its owner's choice, or else what their device asked for."""

from arboretum.text.language import Language, phrase
from arboretum_server import languages
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account


def language_of(account: Account) -> Language:
    """For a letter or a notice, which no header comes with."""
    return languages.stored(account.language or account.device_language)


def read_language(text: str, field: str = "language") -> str:
    """A code, or a language's own name."""
    offered = languages.offered().values()
    named = (each for each in offered if each.name.casefold() == text.strip().casefold())
    if language := languages.find(text) or next(named, None):
        return language.code
    raise InvalidRequest(
        phrase(
            "{text} isn't a language that this server speaks. It has these: {languages}.",
            text=quoted(text),
            languages=", ".join(f"{each.code} ({each.name})" for each in offered),
        ),
        field=field,
    )


async def note_device_language(accounts: Accounts, person: Person, header: str) -> None:
    """Called as a device logs in or says where notices go, and not with each call: two devices may
    differ.
    """
    language = languages.accepted(header)
    if language and language.code != (await accounts.recent(person)).device_language:
        await accounts.update(person, lambda own: setattr(own, "device_language", language.code))
