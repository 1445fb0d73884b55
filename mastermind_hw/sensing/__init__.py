"""Where the game learns which pegs are on the board."""
