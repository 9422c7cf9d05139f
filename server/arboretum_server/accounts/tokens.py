"""What a token is. Only its hash is stored."""

import hashlib
import re

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.accounts.repository import Accounts
from arboretum_server.refusals import InvalidRequest, TokenInUse
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account

_TOKEN = re.compile(r"[A-Za-z0-9._~+/=-]{22,128}")


def hash_of(secret: str) -> str:
    # A token is random, not a password, so a fast hash without salt is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def id_of(token: Account.Token) -> str:
    return hash_of(token.hash)[:8]


def maker_id_of(token: Account.Token) -> str:
    """Empty unless it is a limited token whose maker is known."""
    return token.maker and id_of(Account.Token(hash=token.maker))


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def new_token(token: str, label: str, now: int) -> Account.Token:
    if not is_token(token):
        raise InvalidRequest(
            phrase("A token is 22 to 128 letters, digits or any of -._~+/=, made from random bits.")
        )
    return Account.Token(hash=hash_of(token), label=read_label(label), created=now)


def read_label(text: str) -> str:
    return limits.TOKEN_LABEL.text(text).replace("\n", " ")


def has_expired(scope: Account.Scope, now: int) -> bool:
    return 0 < scope.expires <= now


def token_in_use() -> TokenInUse:
    return TokenInUse(phrase("This token is in use, or was revoked. Make a new one."))


async def require_unused(accounts: Accounts, token_hash: str, by: Person | None = None) -> None:
    """A token serves one account, once. Otherwise a revoked one could come back.

    `by` is an account that is being made, which a repeat of the request may just have finished.
    """
    owner = await accounts.given_to(token_hash)
    account = await accounts.get(owner) if owner else Account()
    just_made = owner == by and any(token.hash == token_hash for token in account.tokens)
    if (account.claimed or account.deleted) and not just_made:
        raise token_in_use()
