"""Passkeys. `site` says where they work, `keyring` keeps them, and `ceremonies` speaks WebAuthn.

A passkey is stored in its account, and its authenticator hands that account's id back at each
login. So there is no index to keep, and a passkey is backed up and erased with its account.
"""
