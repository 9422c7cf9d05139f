"""WebAuthn's two ceremonies, by the package `webauthn`, which a server may lack."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import webauthn
from webauthn import helpers
from webauthn.helpers import structs

from arboretum.text.language import phrase
from arboretum_server.accounts.passkeys.challenges import LIFETIME
from arboretum_server.accounts.passkeys.site import Site
from arboretum_server.refusals import WrongPasskey
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account

_LONGEST_ID = 1023
"""By the standard."""
_LONGEST_KEY = 2048


def creation_options(
    site: Site, person: Person, name: str, challenge: bytes, held: Iterable[Account.Passkey]
) -> str:
    options = webauthn.generate_registration_options(
        rp_id=site.host,
        rp_name="Arboretum",
        user_id=person.account.encode(),
        user_name=name,
        challenge=challenge,
        timeout=LIFETIME,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED
        ),
        exclude_credentials=[
            structs.PublicKeyCredentialDescriptor(id=each.credential_id) for each in held
        ],
    )
    return str(webauthn.options_to_json(options))


def request_options(site: Site, challenge: bytes) -> str:
    options = webauthn.generate_authentication_options(
        rp_id=site.host, challenge=challenge, timeout=LIFETIME
    )
    return str(webauthn.options_to_json(options))


def created(site: Site, answer: str) -> tuple[Account.Passkey, bytes]:
    """The passkey that was made, and the challenge that it answers, which is yet to be checked."""
    with _refusing(site):
        credential = helpers.parse_registration_credential_json(answer)
        challenge = helpers.parse_client_data_json(credential.response.client_data_json).challenge
        made = webauthn.verify_registration_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=site.host,
            expected_origin=site.origin,
        )
        key = made.credential_public_key
        if len(made.credential_id) > _LONGEST_ID or len(key) > _LONGEST_KEY:
            raise ValueError("too long")
        # Or it would count as a way to log in, and never work.
        helpers.decoded_public_key_to_cryptography(helpers.decode_credential_public_key(key))
    passkey = Account.Passkey(credential_id=made.credential_id, public_key=key, host=site.host)
    passkey.sign_count = made.sign_count
    return passkey, challenge


class Assertion:
    """An answer at login. Nothing in it counts until `verify` has passed."""

    def __init__(self, site: Site, answer: str) -> None:
        self._site = site
        with _refusing(site):
            self._credential = helpers.parse_authentication_credential_json(answer)
            response = self._credential.response
            self.credential_id = bytes(self._credential.raw_id)
            self.challenge = helpers.parse_client_data_json(response.client_data_json).challenge
            if not (response.user_handle and response.user_handle.isalnum()):
                raise ValueError("it names no account")
            self.person = Person(response.user_handle.decode())

    def verify(self, passkey: Account.Passkey) -> int:
        """Returns the authenticator's new count of signatures."""
        with _refusing(self._site):
            verified = webauthn.verify_authentication_response(
                credential=self._credential,
                expected_challenge=self.challenge,
                expected_rp_id=self._site.host,
                expected_origin=self._site.origin,
                credential_public_key=passkey.public_key,
                credential_current_sign_count=passkey.sign_count,
            )
        return int(verified.new_sign_count)


@contextmanager
def _refusing(site: Site) -> Iterator[None]:
    """On bad input the package also lets through the errors of its JSON, CBOR and key parsers."""
    try:
        yield
    except Exception as error:
        raise WrongPasskey(
            phrase(
                "That passkey's answer can't be verified. Passkeys work only on {origin}.",
                origin=site.origin,
            )
        ) from error
