"""The operator's codes, which admit new accounts to a server that isn't open to all.

A code is its id, which lists and logs may show, and then a secret that is derived from the id.
"""

import hmac
import secrets
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast
from urllib.parse import unquote_plus

from arboretum.text.language import phrase
from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.admissions import Admissions, Permit
from arboretum_server.accounts.codes import as_meant
from arboretum_server.accounts.stored_pb2 import RegistrationCode
from arboretum_server.limits import Limit
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import WrongCode
from arboretum_server.store.ids import spell
from arboretum_server.store.store import Store

NOTE = Limit(200, phrase("A code's note may have at most {most} characters, not {size}."))
_GROUP = 5
"""Characters, of five bits each. The id is one group, and the secret three."""
_LONGEST_LINK = 500
_WHY_NOT = {
    "withdrawn": phrase("That code was withdrawn. Ask whoever runs this server for a new one."),
    "expired": phrase("That code has expired. Ask whoever runs this server for a new one."),
}
_USED_UP = phrase("That code has been used up. Ask whoever runs this server for a new one.")


class Issued(NamedTuple):
    id: str
    terms: RegistrationCode
    used: int
    state: Literal["open", "used", "expired", "withdrawn"]


@dataclass
class RegistrationCodes:
    store: Store
    admissions: Admissions

    async def issue(self, uses: int | None, lifetime: int | None, note: str = "") -> Issued:
        now = self.store.clock()
        terms = RegistrationCode(
            created=now, uses=uses or 0, expires=now + lifetime if lifetime else 0
        )
        terms.note = " ".join(NOTE.text(note).split())
        key, data = account_keys.registration_codes(), terms.SerializeToString()
        while True:
            code_id = spell(secrets.token_bytes(_GROUP))
            if await self.store.redis.hsetnx(key, code_id, data):
                return Issued(code_id, terms, 0, "open")

    def written(self, code_id: str) -> str:
        code = code_id + spell(self.store.derive("registration code", code_id)[: 3 * _GROUP])
        return "-".join(code[at : at + _GROUP] for at in range(0, len(code), _GROUP))

    async def every(self) -> list[Issued]:
        """The oldest first."""
        stored = await self.store.redis.hgetall(account_keys.registration_codes())
        found = cast(dict[bytes, bytes], stored).items()
        codes = [await self._issued(code_id.decode(), data) for code_id, data in found]
        return sorted(codes, key=lambda code: code.terms.created)

    async def withdraw(self, text: str) -> Issued:
        """Takes an id, a code or a link. Returns the code as it was before."""
        typed = _typed(text)
        code = await self._get(typed) if len(typed) == _GROUP else await self._find(typed)
        if code is None:
            raise WrongCode(
                phrase(
                    "{text} is no code of this server's, nor the id of one. `arboretum-server "
                    "codes` lists them.",
                    text=quoted(text),
                )
            )
        terms = RegistrationCode(withdrawn=True)
        terms.MergeFrom(code.terms)
        key = account_keys.registration_codes()
        await self.store.redis.hset(key, code.id, terms.SerializeToString())
        return code

    async def permit(self, text: str) -> Permit | None:
        """None if the text is no code of ours. It may be a whole link."""
        if (code := await self._find(_typed(text))) is None:
            return None
        most = 0 if code.state in _WHY_NOT else code.terms.uses or None
        refusal = WrongCode(_WHY_NOT.get(code.state, _USED_UP))
        return Permit(_source(code.id), most, refusal, _source(code.id))

    async def _find(self, typed: str) -> Issued | None:
        right = as_meant(self.written(code_id := typed[:_GROUP]))
        fits = hmac.compare_digest(typed.encode(), right.encode())
        return await self._get(code_id) if fits else None

    async def _get(self, code_id: str) -> Issued | None:
        data = await self.store.redis.hget(account_keys.registration_codes(), code_id)
        return await self._issued(code_id, data) if isinstance(data, bytes) else None

    async def _issued(self, code_id: str, data: bytes) -> Issued:
        terms = RegistrationCode.FromString(data)
        code = Issued(code_id, terms, await self.admissions.count(_source(code_id)), "open")
        if terms.withdrawn:
            return code._replace(state="withdrawn")
        if 0 < terms.uses <= code.used:
            return code._replace(state="used")
        return code._replace(state="expired") if 0 < terms.expires <= self.store.clock() else code


def _typed(text: str) -> str:
    """Without the rest of its link, or what a chat program has put around it."""
    code = as_meant(unquote_plus(text[:_LONGEST_LINK]).rpartition("code=")[2])
    return "".join(letter for letter in code if letter.isascii() and letter.isalnum())


def _source(code_id: str) -> str:
    return f"code:{code_id}"
