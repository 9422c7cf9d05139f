"""config.json: the default server, how to reach each server, and this device's tokens."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from arboretum.text.decoding import decode
from arboretum_client.shared.errors import UsageError
from arboretum_client.shared.files import config_folder, write_privately

FORMAT = 1
LOCAL = "local"
"""Stands for the private local server, wherever a server is named."""


@dataclass
class Login:
    server: str
    name: str
    token: str
    registered: bool = False
    """False from when the token is saved until the server has accepted it."""


@dataclass(frozen=True)
class Security:
    """As the SDK's `tls` and `ca`. With neither, TLS is for every machine but this one."""

    tls: bool | None = None
    ca: str | None = None


@dataclass
class Config:
    server: str = LOCAL
    logins: list[Login] = field(default_factory=list)
    """For each server, the last registered one is the default."""
    security: dict[str, Security] = field(default_factory=dict)
    """By server."""

    def registered(self, server: str) -> list[Login]:
        return [login for login in self.logins if login.server == server and login.registered]

    def named(self, server: str, name: str) -> list[Login]:
        """A registered one first. There are two while a dead token is being replaced."""
        key = (server, fold_case(name))
        found = [e for e in self.logins if (e.server, fold_case(e.name)) == key]
        return sorted(found, key=lambda login: not login.registered)


def fold_case(name: str) -> str:
    """As the server reads a typed name."""
    return "-".join(unicodedata.normalize("NFKC", name).casefold().split())


def config_path() -> Path:
    return config_folder() / "config.json"


def load() -> Config:
    path = config_path()
    try:
        saved = path.read_bytes()
        # We write ASCII, which spares every command the time to load chardet.
        data = json.loads(saved if saved.isascii() else decode(saved))
        if data["format"] > FORMAT:
            raise UsageError(f"{path} was written by a newer Arboretum. Upgrade this one.")
        logins = [
            Login(_text(e["server"]), _text(e["name"]), _text(e["token"]), bool(e["registered"]))
            for e in data["logins"]
        ]
        security = {server: _security(**e) for server, e in data.get("security", {}).items()}
        return Config(_text(data["server"]), logins, security)
    except FileNotFoundError:
        return Config()
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        why = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UsageError(
            f"{path} is damaged: {why}. It holds your tokens, so mend it or move it aside."
        ) from None


@contextmanager
def editing() -> Iterator[Config]:
    """Other terminals wait, so that neither's token is lost."""
    from filelock import FileLock  # Slow to import, and most commands only read.

    config_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(config_folder() / "config.lock"):
        config = load()
        yield config
        text = json.dumps({"format": FORMAT, **asdict(config)}, indent=2)
        write_privately(config_path(), text + "\n")


def _security(tls: object = None, ca: object = None, **_: object) -> Security:
    if not isinstance(tls, bool | None):
        raise TypeError('a "tls" isn\'t true, false or null')
    return Security(tls, None if ca is None else _text(ca))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("a server, name, token or file isn't text in quotes")
    return value
