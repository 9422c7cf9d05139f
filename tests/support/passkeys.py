"""An authenticator and its browser, written from the WebAuthn specification."""

import hashlib
import json
import secrets
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode

import cbor2
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256

_PRESENT_AND_VERIFIED, _HAS_CREDENTIAL = 0x05, 0x40


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Authenticator:
    """It holds one discoverable credential. One that is synced between devices counts nothing."""

    def __init__(self, origin, *, counts=False):
        self.origin, self.counts, self.count = origin, counts, 0
        self.key, self.id = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)

    def create(self, options):
        options = json.loads(options)
        assert options["authenticatorSelection"]["residentKey"] == "required"
        self.host, self.user = options["rp"]["id"], urlsafe_b64decode(options["user"]["id"] + "==")
        point = self.key.public_key().public_numbers()
        key = cbor2.dumps({1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)})
        data = self._data(_HAS_CREDENTIAL) + struct.pack(">16xH", len(self.id)) + self.id + key
        return self._answer(
            clientDataJSON=self._client_data("webauthn.create", options),
            attestationObject=cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data}),
        )

    def get(self, options):
        self.count += self.counts
        data, client_data = self._data(), self._client_data("webauthn.get", json.loads(options))
        signature = self.key.sign(data + hashlib.sha256(client_data).digest(), ec.ECDSA(SHA256()))
        return self._answer(
            clientDataJSON=client_data,
            authenticatorData=data,
            signature=signature,
            userHandle=self.user,
        )

    def _data(self, flags=0):
        host = hashlib.sha256(self.host.encode()).digest()
        return host + struct.pack(">BI", _PRESENT_AND_VERIFIED | flags, self.count)

    def _client_data(self, kind, options):
        fields = {"type": kind, "challenge": options["challenge"], "origin": self.origin}
        return json.dumps(fields).encode()

    def _answer(self, **response):
        ids = dict.fromkeys(("id", "rawId"), _text(self.id))
        response = {name: _text(value) for name, value in response.items()}
        return json.dumps({**ids, "type": "public-key", "response": response})
