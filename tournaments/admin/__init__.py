from tournaments.admin import control, entrants, results, setup

__all__ = ["control", "entrants", "results", "setup"]
