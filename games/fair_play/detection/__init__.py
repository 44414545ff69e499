"""What counts as evidence, and how much of it is enough. No Django."""
