"""config.json: the usual server, and the token of every account that was made here."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from arboretum_client.cli.failures import WrongCall
from arboretum_client.cli.files import config_folder, decode, write_privately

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


@dataclass
class Config:
    server: str = LOCAL
    logins: list[Login] = field(default_factory=list)
    """For each server, the last registered one is the usual one."""

    def registered(self, server: str) -> list[Login]:
        return [login for login in self.logins if login.server == server and login.registered]

    def named(self, server: str, name: str) -> Login | None:
        key = (server, fold_case(name))
        return next((e for e in self.logins if (e.server, fold_case(e.name)) == key), None)


def fold_case(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def config_path() -> Path:
    return config_folder() / "config.json"


def load() -> Config:
    path = config_path()
    try:
        data = json.loads(decode(path.read_bytes()))
        if data["format"] > FORMAT:
            raise WrongCall(f"{path} was written by a newer Arboretum. Upgrade this one.")
        logins = [
            Login(_text(e["server"]), _text(e["name"]), _text(e["token"]), bool(e["registered"]))
            for e in data["logins"]
        ]
        return Config(_text(data["server"]), logins)
    except FileNotFoundError:
        return Config()
    except (KeyError, TypeError, ValueError) as error:
        why = f"{error} is missing" if isinstance(error, KeyError) else error
        raise WrongCall(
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


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("a server, name or token isn't text in quotes")
    return value
