"""Each player's inbox, reminders of a running clock, and delivery by e-mail and push."""
