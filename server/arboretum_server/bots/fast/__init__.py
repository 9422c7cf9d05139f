"""What `medium` and `hard` think with: the game as bit masks, compiled by numba.

A card is `8 * species + rank`, where a rank is its value less one. A set of one species' cards is
a mask with one bit for each rank. Seats count from 0 here. `loading` translates both ways.

Read table and paths first; then prospects and heuristic for `medium`, or features, network, policy
and playouts for `hard`.
"""
