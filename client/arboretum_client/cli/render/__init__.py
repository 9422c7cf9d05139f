"""Messages as lines of text."""
