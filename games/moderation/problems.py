"""The ways in which a staff action is refused."""

from project.api.problems import Code

OWN_INTEREST = Code("own_interest", 403, "You have a part in this")
MATCH_DAMAGED = Code("match_damaged", 409, "Match damaged")
