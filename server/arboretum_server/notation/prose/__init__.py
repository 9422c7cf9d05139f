"""Finding a move or a command in what a person wrote. Others use `notation.replies`."""
