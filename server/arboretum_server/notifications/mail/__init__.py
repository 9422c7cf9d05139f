"""The mail channel, and playing by mail.

Going out: `game_letters` and `outbox` make a letter, `writing` formats it, and `sender` sends it.
Coming in: `mailbox` fetches a mail, `reading` finds what was typed, and `answering` acts on it.
`guests` invites addresses, and `turn_links` lets the page play one turn without a login.
"""
