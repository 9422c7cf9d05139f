"""Tuning `medium` and `hard` by self-play: `python -m arboretum_server.bots.tuning --help`."""
