"""What staff may do to matches, users and the service, each with a reason and an audit entry."""
