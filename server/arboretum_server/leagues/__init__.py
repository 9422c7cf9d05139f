"""Leagues: round robin and Swiss."""
