"""What must read the same on both sites."""

from clubs import audit
from games.models import TranscriptEvent
from tournaments.standings.places import standings
from tournaments.standings.scorecards import scorecards
from venue.copies.tables import GAMES, LOG


def as_shown(tournament):
    games = GAMES.rows_of(tournament)
    moves = TranscriptEvent.objects.filter(game__in=games).order_by("game__pairing__round__number", "number", "move")
    log = LOG.rows_of(tournament).filter(subject=tournament.subject)
    return {
        "standings": [
            [(str(row.entrant), row.half_wins, row.spread) for row in standings(scorecards(division))]
            for division in tournament.divisions.all()
        ],
        "moves": list(moves.values_list("game__pairing__table", "move")),
        "log": [(entry.at, audit.sentence(entry), entry.author_name, entry.is_undone) for entry in log],
    }
