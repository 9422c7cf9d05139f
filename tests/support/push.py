"""A browser's side of Web Push, written from RFC 8291 and not with the server's libraries."""

import json
import secrets
from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


class Subscription:
    def __init__(self, endpoint):
        self.endpoint, self.auth = endpoint, secrets.token_bytes(16)
        self._key = ec.generate_private_key(ec.SECP256R1())
        self.p256dh = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    def subscribe(self, client):
        return client.notices.set_push(self.endpoint, self.p256dh, self.auth)

    def decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = _derive(self.auth, shared, b"WebPush: info\0" + self.p256dh + sender, 32)
        key = _derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(salt, secret, b"Content-Encoding: nonce\0", 12)
        return json.loads(
            AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")
        )


def signed_claims(authorization, server_key):
    """Raises unless that key has signed them."""
    fields = dict(part.split("=", 1) for part in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = fields["t"].rpartition(".")
    halves = [int.from_bytes(_decoded(signature)[at : at + 32]) for at in (0, 32)]
    assert _decoded(fields["k"]) == server_key
    _point(server_key).verify(
        utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    return json.loads(_decoded(signed.partition(".")[2]))


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _derive(salt, secret, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def _decoded(text):
    return urlsafe_b64decode(text + "==")
