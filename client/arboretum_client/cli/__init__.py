"""The `arboretum` command. It knows no rules: the server sends moves and scores."""
