"""The teams and categories that an event offers, and putting players in them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs import names
from clubs.models import User
from text.names import name_key
from tournaments.changes.repairing import repairing
from tournaments.models import Entrant, Tournament
from tournaments.setup.services.check_in import move_entrant
from web.refusals import BadInput

MOST_LISTED = 200


def listed(text: str, field: str) -> list[str]:
    """One on each line. A name that is typed twice counts once."""
    found: dict[str, str] = {}
    for line in filter(str.strip, text.splitlines()):
        name = names.tidy(line, field=field)
        found.setdefault(name_key(name), name)
        if len(found) > MOST_LISTED:
            raise BadInput("too_many", _("This list takes at most %(most)d.") % {"most": MOST_LISTED}, field=field)
    return list(found.values())


def list_teams(*, actor: User, tournament: Tournament, teams: str, categories: str) -> None:
    """Whoever is in a team that is taken off the list stays in it."""
    with repairing(actor, tournament, "repair.settings", needs=None):
        lists = {"teams": listed(teams, "teams"), "categories": listed(categories, "categories")}
        Tournament.objects.filter(pk=tournament.pk).update(**lists)


def assign_entrants(
    *, actor: User, tournament: Tournament, entrants: Sequence[int], team: str | None, category: str | None
) -> None:
    """None leaves that part as it is."""
    with repairing(actor, tournament, "repair.assigned", needs=None):
        chosen = Entrant.objects.filter(division__tournament=tournament, pk__in=entrants)
        if not chosen.exists():
            raise BadInput("nobody_ticked", _("Tick someone first."))
        if category is not None:
            chosen.update(category=category)
        if team is not None:
            for entrant in chosen.select_related("division", "player"):
                move_entrant(entrant, entrant.division, entrant.seed_rating, team)
