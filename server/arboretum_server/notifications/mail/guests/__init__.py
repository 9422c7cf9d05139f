"""Inviting a mail address, whose owner may have no account.

`guest_list` keeps the addresses, `inviting` mails them, and `answers` acts on what they reply.
"""
