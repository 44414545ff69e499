"""Users and their tokens. Knows nothing of games."""
