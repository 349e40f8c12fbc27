from tournaments.models.entrants import Entrant, Penalty
from tournaments.models.forwarded_claims import ForwardedClaim
from tournaments.models.imports import Import, ImportedEvent, TableLayout
from tournaments.models.kinds import Kind, Trait, kinds_with
from tournaments.models.payments import Payment
from tournaments.models.plans import Forecast, PairRule
from tournaments.models.prizes import Prize
from tournaments.models.rounds import Pairing, Round, RoundClock, Unplayed
from tournaments.models.sign_ups import EntryGroup, SignUp
from tournaments.models.tournaments import Division, Tournament
