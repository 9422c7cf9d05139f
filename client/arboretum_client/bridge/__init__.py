"""What `arboretum bot run` does: it plays an arena's program on a server, by its owner's rules."""
