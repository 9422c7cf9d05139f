"""Leagues: round robin and Swiss. Each is a log of its own, and its jobs create ordinary games.

`rules` and `pairing` are pure. `entries` and `organising` change a league, `api` shows one, and
its jobs are in `rounds`, `referee` and `notices`. `ladders` has one season follow another. Other
packages use only `feature`.
"""
