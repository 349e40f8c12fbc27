from tournaments.models.entrants import Entrant, Penalty
from tournaments.models.prizes import Prize
from tournaments.models.rounds import Pairing, Round, RoundClock, Unplayed
from tournaments.models.tournaments import Division, Tournament

__all__ = ["Division", "Entrant", "Pairing", "Penalty", "Prize", "Round", "RoundClock", "Tournament", "Unplayed"]
