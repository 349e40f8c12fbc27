from games.models.claims import Claim
from games.models.games import FrozenRules, Game, Result, Seat
from games.models.transcripts import TranscriptEvent

__all__ = ["Claim", "FrozenRules", "Game", "Result", "Seat", "TranscriptEvent"]
