from tournaments.views.public import number_in, standings_context

__all__ = ["number_in", "standings_context"]
