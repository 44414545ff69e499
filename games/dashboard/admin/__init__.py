"""Model admins and pages. Each module here is imported at start-up, and registers its own."""
