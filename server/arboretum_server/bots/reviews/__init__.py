"""The review of a finished game.

`queries` starts and reads one, `job` makes it, and `trying` judges another try at a decision.
"""
