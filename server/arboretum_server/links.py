"""How players reach this server: the addresses in its links, and in the commands it suggests.

They come from the operator's settings, and never from a request, whose Host header anyone can
write. A secret goes after the "#", which a browser keeps to itself.
"""

import shlex
from dataclasses import dataclass
from urllib.parse import quote, urlencode


@dataclass(frozen=True)
class Links:
    origin: str = ""
    """Of the page. With none, every link is empty."""
    named: bool = False
    """Whether the operator gave the origin. Otherwise it is a guess."""
    server_flags: str = "--server HOST:PORT"
    """What leads the `arboretum` command here."""

    @property
    def for_mail(self) -> "Links":
        """A letter can be read anywhere, so a guessed address would lead nowhere."""
        return self if self.named else Links(server_flags=self.server_flags)

    def game(self, game_id: str) -> str:
        return self._to(f"/game/{game_id}")

    def replay(self, game_id: str, secret: str = "") -> str:
        return self._to(f"/game/{game_id}/replay" + (secret and f"#key={secret}"))

    def turn(self, token: str) -> str:
        return self._to(f"/turn#{token}")

    def unsubscribe(self, token: str) -> str:
        """A mail provider posts to this without a page, so its secret is in the path."""
        return self._to(f"/unsubscribe/{token}")

    def login_page(self) -> str:
        return self._to("/login")

    def invitation(self, secret: str) -> str:
        return self._to(f"/join#{secret}")

    def registration(self, code: str) -> str:
        return self._to(f"/register#{urlencode({'code': code})}")

    def league(self, league_id: str, secret: str = "") -> str:
        return self._to(f"/league/{league_id}" + (secret and f"#key={secret}"))

    def puzzle(self, number: int) -> str:
        return self._to(f"/puzzle/{number}")

    def player(self, name: str) -> str:
        return self._to(f"/player/{quote(name)}")

    def login(self, name: str, code: str) -> str:
        return self._to(f"/login#{urlencode({'name': name, 'code': code})}")

    def confirmation(self, code: str) -> str:
        return self._to(f"/account/notices#{urlencode({'code': code})}")

    def login_command(self, name: str, code: str) -> str:
        if name.startswith("-"):
            return f"arboretum login --code {code} {self.server_flags} -- {shlex.quote(name)}"
        return f"arboretum login {shlex.quote(name)} --code {code} {self.server_flags}"

    def _to(self, path: str) -> str:
        return self.origin and self.origin + path
