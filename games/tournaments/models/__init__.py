from games.tournaments.models.claims import Claim
from games.tournaments.models.entries import Entry, EntryStatus
from games.tournaments.models.rounds import Round, Table, TableSeat
from games.tournaments.models.tournaments import Status, Tournament

__all__ = ["Claim", "Entry", "EntryStatus", "Round", "Status", "Table", "TableSeat", "Tournament"]
