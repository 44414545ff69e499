"""Help for people: hints, reviews, and commands for studying hands and bots."""
