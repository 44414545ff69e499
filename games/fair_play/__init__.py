"""Evidence of collusion and of abandoning, for staff to judge."""
