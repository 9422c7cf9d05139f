"""Cards, names, moves and positions as people type them. docs/notation.md has the grammar."""
