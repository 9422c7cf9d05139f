"""Mail addresses: a player's, and ours with a token in it."""

import re

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.notation.text import quoted, tidy
from arboretum_server.refusals import InvalidRequest

LONGEST_TOKEN = 44
LONGEST_LOCAL_PART = 64
TOKEN = f"[a-z0-9-]{{1,{LONGEST_TOKEN}}}"

_LONGEST_ADDRESS = 254
# No % or !, with which some servers pass mail on to another host.
_ATOM = r"[A-Za-z0-9#$&'*+/=?^_`{|}~-]+"
_LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9])?"


def read_address(text: str) -> str:
    """The address in ASCII, its domain in lower case. Raises a ValueError that a player can use."""
    address, shown = tidy(text).strip().removeprefix("mailto:"), quoted(text)
    if named := re.fullmatch(r"[^<>@\r\n]*<([^<>]*)>", address):
        address = named[1]
    local, _, domain = address.rpartition("@")
    if not local or not domain:
        raise ValueError(
            phrase("{text} isn't a mail address: write it as name@example.org.", text=shown)
        )
    if not local.isascii():
        raise ValueError(
            phrase(
                "{text} isn't a mail address: the part before the @ can have only unaccented Latin "
                "letters.",
                text=shown,
            )
        )
    if not re.fullmatch(rf"{_ATOM}(?:\.{_ATOM})*", local) or "=?" in local:
        raise ValueError(
            phrase(
                "{text} isn't a mail address: give one address, with no spaces, commas or stray "
                "signs.",
                text=shown,
            )
        )
    try:
        domain = read_domain(domain)
    except ValueError:
        raise ValueError(
            phrase(
                "{text} isn't a mail address: {domain} isn't a domain.",
                text=shown,
                domain=quoted(domain),
            )
        ) from None
    if "." not in domain and domain != "localhost":
        raise ValueError(
            phrase(
                "{text} isn't a mail address: the part after the @ lacks its ending, such as .org.",
                text=shown,
            )
        )
    if len(local) > LONGEST_LOCAL_PART or len(f"{local}@{domain}") > _LONGEST_ADDRESS:
        raise ValueError(phrase("{text} isn't a mail address: it is too long.", text=shown))
    return f"{local}@{domain}"


def require_address(text: str, field: str) -> str:
    """One that came in that field of a request."""
    limits.ADDRESS.check(text)
    try:
        return read_address(text)
    except ValueError as error:
        raise InvalidRequest(error.args[0], field=field) from None


def read_domain(text: str) -> str:
    """A host's name in ASCII. Nothing passes that a resolver could read as a number."""
    domain = text.lower().removesuffix(".")
    if not domain.isascii():
        # The standard library's older IDNA turns straße.de into another owner's strasse.de.
        import idna

        try:
            domain = idna.encode(domain, uts46=True).decode()
        except UnicodeError:
            domain = ""
    labels = domain.split(".")
    well_formed = len(domain) < _LONGEST_ADDRESS and all(re.fullmatch(_LABEL, x) for x in labels)
    if not well_formed or re.fullmatch("[0-9]+|0x[0-9a-f]*", labels[-1]):
        raise ValueError(f"{quoted(text)} isn't a domain")
    return domain


def reply_address(own_address: str, token: str) -> str:
    if not re.fullmatch(TOKEN, token):
        raise ValueError(f"a reply token must match {TOKEN}")
    local, _, domain = own_address.rpartition("@")
    return f"{local}+{token}@{domain}"
