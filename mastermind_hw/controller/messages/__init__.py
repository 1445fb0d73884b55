"""Which messages the players get. `language` puts them into words."""
