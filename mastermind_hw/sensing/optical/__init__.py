"""The source of pegs that reads colour sensors: from raw counts to pegs."""
