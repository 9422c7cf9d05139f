"""Writing a letter, from its reader's view of the game.

`body` says what a letter about a game holds, as `blocks`: the `table`, and then `instructions`.
`invitation`, `game_list` and `manual` do so for the other letters. `letters` makes a mail of any
blocks, in `plain` text and in HTML (`markup`, which leaves the cards to `drawing`).
"""
