"""What every endpoint shares. Knows nothing of accounts or games."""
