"""What a passkey signs. A challenge vouches for itself, so only a spent one is stored."""

import hmac
import secrets
from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server.accounts import keys as account_keys
from arboretum_server.policy import MINUTE
from arboretum_server.refusals import WrongPasskey
from arboretum_server.store.store import Store

LIFETIME = 10 * MINUTE
_TIME_BYTES, _RANDOM_BYTES = 8, 16


@dataclass
class Challenges:
    store: Store

    def new(self, purpose: str) -> bytes:
        expires = (self.store.clock() + LIFETIME).to_bytes(_TIME_BYTES)
        return self._signed(purpose, expires + secrets.token_bytes(_RANDOM_BYTES))

    async def spend(self, purpose: str, challenge: bytes) -> None:
        body = challenge[: _TIME_BYTES + _RANDOM_BYTES]
        if not (
            hmac.compare_digest(challenge, self._signed(purpose, body))
            and self.store.clock() < int.from_bytes(body[:_TIME_BYTES])
            # Twice as long, in case the clock is put back.
            and await self.store.redis.set(
                account_keys.challenge(body.hex()), 1, nx=True, px=2 * LIFETIME
            )
        ):
            raise WrongPasskey(
                phrase("That request for a passkey is used or too old. Please try again.")
            )

    def _signed(self, purpose: str, body: bytes) -> bytes:
        return body + self.store.derive("passkey challenge", purpose, body.hex())
