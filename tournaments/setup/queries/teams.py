"""Teams, each known by its name however that was typed, and who else is kept apart."""

from text.names import name_key
from tournaments.models import Entrant, Tournament


def offered(tournament: Tournament, field: str) -> list[str]:
    """The teams or the categories to pick from: those listed, then any other that an entrant has."""
    listed = tournament.teams if field == "team" else tournament.categories
    in_use = Entrant.objects.filter(division__tournament=tournament).exclude(**{field: ""})
    spellings = {name_key(name): name for name in listed}
    for name in in_use.values_list(field, flat=True):
        spellings.setdefault(name_key(name), name)
    return list(spellings.values())
