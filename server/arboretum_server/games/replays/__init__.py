"""Looking back at a game: its frames, its record, links to it, and forks of it.

`public` gives the records of all public games.
"""
