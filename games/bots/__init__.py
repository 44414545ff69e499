"""Players that get a seat's view and the events that it may see, and nothing else."""
