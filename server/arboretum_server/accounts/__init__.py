"""Accounts: registering, logging in, tokens, codes, passkeys, and what opponents may know.

`registration` admits an account by a permit, which comes from one of the operator's
`registration_codes` or from a game's invitation, and whose uses `admissions` counts.

Others use `repository.Accounts`, `authentication`, `profiles`, `codes` and `deletions`.
Closing an account also touches its games, so that is in `closing.py`, above them.
"""
