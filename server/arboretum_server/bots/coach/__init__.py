"""Why one move is better than another. Everything here is pure, and reads only a seat's view.

    reasons     what a reason is
    plans       the paths that a hand could make in the next turns
    stakes      how a seat stands in each species after a move
    comparing   the differences between two moves, as reasons
    candidates  a hint's three moves

`arboretum.text.reasons` puts a reason into words.
"""
