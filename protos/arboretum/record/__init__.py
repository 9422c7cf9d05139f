"""What a player needs to check a game with no server. Pure, and only the standard library."""
