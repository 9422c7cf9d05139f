"""Ratings, statistics and profiles."""
