"""Ratings, statistics and profiles.

`counting` adds each finished game, once, to the stream of `results`. Everything else is a
projection of that stream: `tables` folds it, and `projection` keeps the fold in Redis.
"""
