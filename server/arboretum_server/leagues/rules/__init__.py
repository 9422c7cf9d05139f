"""A league as pure functions: `decide` and `progress` give events, and `evolve` folds them."""
