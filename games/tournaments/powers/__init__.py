"""What hosts may do to a tournament under way. Each act is audited in its own commit."""
