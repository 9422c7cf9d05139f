"""The operator's mail settings."""

import re
import shlex
import shutil
import ssl
from dataclasses import dataclass, field
from email.utils import formataddr, parseaddr
from enum import Enum, auto
from functools import cache
from ipaddress import ip_address
from os import PathLike
from urllib.parse import unquote

from arboretum.text.language import phrase
from arboretum_server.notation.text import one_line
from arboretum_server.notifications.failures import BadSetting, cause
from arboretum_server.notifications.mail.addresses import (
    LONGEST_LOCAL_PART,
    LONGEST_TOKEN,
    read_address,
    read_domain,
)
from arboretum_server.refusals import MailOff


class Security(Enum):
    TLS = auto()
    STARTTLS = auto()
    STARTTLS_IF_OFFERED = auto()
    """On loopback. The certificate isn't checked: it is made out to the host's public name, or
    self-signed, and the traffic never leaves the host."""
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    port: int
    security: Security
    user: str = ""
    password: str = field(default="", repr=False)
    folder: str = "INBOX"
    ca_file: str | None = None
    token_command: tuple[str, ...] = field(default=(), repr=False)
    """Prints the token for XOAUTH2, which then takes the place of a password."""

    def tls(self) -> ssl.SSLContext:
        if self.security is not Security.STARTTLS_IF_OFFERED:
            return tls_context(self.ca_file)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class MailSettings:
    sender: str
    """As it stands in From, perhaps with a display name."""
    smtp: Server
    imap: Server | None = None

    @property
    def address(self) -> str:
        return parseaddr(self.sender)[1]

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]


def require_mail(settings: MailSettings | None) -> MailSettings:
    if settings is None:
        raise MailOff(
            phrase("Mail is off on this server: whoever runs it has set up no mail server.")
        )
    return settings


def takes_replies(settings: MailSettings | None) -> bool:
    return settings is not None and settings.imap is not None


_PORTS = {"smtp": 587, "smtps": 465, "smtp+insecure": 25}
_PORTS |= {"imap": 143, "imaps": 993, "imap+insecure": 143}
_URL = re.compile(
    r"(?P<scheme>[a-zA-Z+]+)://(?:(?P<user>[^:]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>\[[^\]]+\]|[^:/@]+)(?::(?P<port>[0-9]{1,5}))?(?:/(?P<folder>.*))?"
)


def read_settings(
    smtp_url: str,
    sender: str,
    imap_url: str | None = None,
    smtp_password: str | None = None,
    imap_password: str | None = None,
    ca_file: str | PathLike[str] | None = None,
    token_command: str | None = None,
) -> MailSettings:
    """A password given by itself takes the place of one in the URL.

    The token command is for each server that has a user and no password.
    """
    authorities = str(ca_file) if ca_file else None
    if authorities:
        try:
            tls_context(authorities)
        except OSError as error:
            raise BadSetting(f"{ca_file} can't be read as certificates: {cause(error)}.") from None
    command = _read_command(token_command or "")
    smtp = _read_server("smtp", smtp_url, smtp_password, authorities, command)
    imap = _read_server("imap", imap_url, imap_password, authorities, command) if imap_url else None
    if command and not smtp.token_command and not (imap and imap.token_command):
        raise BadSetting(
            "The token command would never be run. It is for a URL with a user and no password."
        )
    settings = MailSettings(_read_sender(sender), smtp, imap)
    room = LONGEST_LOCAL_PART - len("+") - LONGEST_TOKEN
    if imap and settings.address.index("@") > room:
        raise BadSetting(
            f"The sender can have at most {room} characters before the @, "
            "since a reply address adds a secret there."
        )
    return settings


@cache
def tls_context(ca_file: str | None) -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=ca_file)
    # Python 3.13 turns this on. It refuses a CA without key usage, as `openssl req -x509` makes.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _read_command(text: str) -> tuple[str, ...]:
    try:
        command = tuple(shlex.split(text))
    except ValueError as error:
        raise BadSetting(f"The token command can't be read: {str(error).lower()}.") from None
    if command and not shutil.which(command[0]):
        raise BadSetting(f"The token command {command[0]} isn't a program that can be run.")
    return command


def _read_sender(text: str) -> str:
    named = re.fullmatch(r"([^<>]*)<([^<>]*)>", text.strip())
    name, address = named.groups() if named else ("", text)
    try:
        return formataddr((one_line(name).strip('"'), read_address(address)))
    except ValueError as error:
        raise BadSetting(f"The sender {error}") from None


def _read_server(
    kind: str, url: str, password: str | None, ca_file: str | None, command: tuple[str, ...]
) -> Server:
    # No part of the URL is quoted: in a mistyped one, any part could be the password.
    def bad(why: str) -> BadSetting:
        return BadSetting(f"The {kind.upper()} URL {why}.")

    parts = _URL.fullmatch(url.strip())
    if not parts or (scheme := parts["scheme"].lower()) not in _PORTS or kind not in scheme:
        raise bad(
            f"must be {kind}://[USER[:PASSWORD]@]HOST[:PORT], "
            f"or the same with {kind}s:// or {kind}+insecure://"
        )
    try:
        host, loopback = _read_host(parts["host"])
    except ValueError:
        raise bad("has a host that is neither a domain nor an IP address") from None
    port = int(parts["port"] or _PORTS[scheme])
    user, folder = unquote(parts["user"] or ""), unquote(parts["folder"] or "")
    password = (password or unquote(parts["password"] or "")).rstrip("\r\n")
    if not 0 < port < 2**16:
        raise bad("has a port outside 1 to 65535")
    if folder and kind == "smtp":
        raise bad("can't have a path")
    if re.search("[\0\r\n]", user + password + folder):
        raise bad("has a line break in its user, password or folder")
    if not user and (password or kind == "imap"):
        raise bad(f"needs a user to log in as: {scheme}://USER@HOST")
    if user and not password and not command:
        raise bad("names a user, but no password or token command is set")
    if scheme == f"{kind}s":
        security = Security.TLS
    elif port == _PORTS[f"{kind}s"]:
        raise bad(f"has port {port}, which speaks TLS from the start: begin it with {kind}s://")
    elif scheme == kind:
        security = Security.STARTTLS_IF_OFFERED if loopback else Security.STARTTLS
    else:
        security = Security.NONE
    command = command if user and not password else ()
    return Server(host, port, security, user, password, folder or "INBOX", ca_file, command)


def _read_host(text: str) -> tuple[str, bool]:
    try:
        address = ip_address(text.strip("[]"))
    except ValueError:
        host = read_domain(text)
        return host, host == "localhost"
    return str(address), address.is_loopback
