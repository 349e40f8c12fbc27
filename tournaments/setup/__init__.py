"""Before play: entrants, sign-ups, check-in, divisions, settings and copies."""
