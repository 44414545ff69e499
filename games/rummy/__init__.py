"""The rules of 13-card Indian Rummy, with no clock, randomness or I/O of their own."""
