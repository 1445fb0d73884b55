"""Teaching the colour sensors their pegs."""
