"""Who used a power over others, on what, and why."""
