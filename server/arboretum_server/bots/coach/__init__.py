"""Why one move is better than another. Everything here is pure, and reads only a seat's view.

    reasons     what a reason is
    plans       the paths that a hand could make in the next turns
    stakes      how a seat stands in each species after a move
    facts       what can be said for one move against another
    odds        the chances of the right to score, from guesses at the hidden cards
    endings     what each species brings when the moves are played out
    comparing   which facts matter, on both sides, with their odds and points
    candidates  a hint's three moves

Only `odds` and `endings` need numba. `arboretum.text.reasons` puts a reason into words.
"""
