from games.models.games import FrozenRules, Game, Result, Seat
from games.models.transcripts import TranscriptEvent

__all__ = ["FrozenRules", "Game", "Result", "Seat", "TranscriptEvent"]
