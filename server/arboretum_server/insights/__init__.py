"""What a player's own games add up to, and the mistakes that they have yet to get right.

`entries` says what one game means for one account, and `recording` keeps that up to date. Each
change of an entry moves the account's totals and lists with it, so `reading` goes through no games.
"""
