"""Leagues: round robin and Swiss. Each is a log of its own, and its jobs create ordinary games.

`rules` and `pairing` are pure. Others use `entries` and `organising` to change a league, `views`
to show one, and the jobs in `rounds`, `referee` and `notices`.
"""
