"""Fills a store with the kinds of key that a closed server and a change of name leave."""

from arboretum_server.accounts import keys
from arboretum_server.accounts.stored_pb2 import RegistrationCode


def use(service, redis):
    account = service.player("Hazel-by-mistake").accounts.update(name="Hazel-101")
    # As a closed server would, which this one isn't.
    terms = RegistrationCode(created=1000, uses=2, note="The library")
    redis.hset(keys.registration_codes(), "k3x9a", terms.SerializeToString())
    redis.hset(keys.admitted("code:k3x9a"), account.id, 2000)
    redis.set(keys.public_address(), "{}")
