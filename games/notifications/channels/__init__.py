"""The ways out of the server. Each speaks one protocol and decides nothing."""
