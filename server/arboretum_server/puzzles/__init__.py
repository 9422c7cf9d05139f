"""Puzzles: last turns of two-player games, which can be won, but not by the obvious move.

`collection` reads those that ship, `search` proves and grades one, and `progress` keeps what an
account has solved. `tools/mine_puzzles.py` finds new ones.
"""
