"""A player's own comments on the turns of a finished game.

They lie beside the log, so they change neither the game nor its reviews. Replays, records and
downloads ask for them through `Part.turn_comments`.
"""
