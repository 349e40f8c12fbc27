"""Why the door refuses a change: the event's kind, or its state."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.models import Kind, Pairing, Tournament, Trait
from web.refusals import Conflict

# By kind: the code and the sentence for an action that needs a trait which the kind lacks.
WRONG_KIND = {
    Kind.TOURNAMENT: ("not_league", gettext_lazy("This can be done only in a league.")),
    Kind.LEAGUE: ("league", gettext_lazy("This is for a tournament. A league is run from its League page.")),
    Kind.REHEARSAL: ("rehearsal", gettext_lazy("This cannot be done in a rehearsal.")),
}
CANNOT_TRAVEL = {
    Kind.LEAGUE: gettext_lazy("A league stays on this site: its games are rated here as they are played."),
    Kind.REHEARSAL: gettext_lazy("A rehearsal stays on the site where it was made."),
}


def require_trait(tournament: Tournament, trait: Trait) -> None:
    if trait in tournament.traits:
        return
    if trait == Trait.PRACTICE:
        raise Conflict("not_rehearsal", _("This can be done only in a rehearsal."))
    kind = Kind(tournament.kind)
    code, detail = WRONG_KIND[kind]
    raise Conflict(code, str(CANNOT_TRAVEL[kind] if trait == Trait.TRAVELS else detail))


def event_gone() -> Conflict:
    return Conflict("event_gone", _("That event has been deleted since."))


def require_run_here(tournament: Tournament) -> Tournament:
    if tournament.whereabouts == Tournament.Whereabouts.LENT:
        raise Conflict("at_the_venue", _("Not saved: this event is being run at the venue, on a laptop."))
    if tournament.whereabouts == Tournament.Whereabouts.GIVEN_BACK:
        detail = _("Not saved: this laptop no longer runs this event. Its home is at %(address)s.")
        raise Conflict("given_back", detail % {"address": tournament.web_address})
    return tournament


def require_unfinished(tournament: Tournament) -> Tournament:
    if tournament.finished_at:
        raise Conflict("finished", _("%(name)s is finished. Reopen it first.") % {"name": tournament.name})
    return tournament


def division_gone() -> Conflict:
    return Conflict("division_gone", _("That division has been removed since."))


def not_being_played(pairing: Pairing) -> Conflict:
    if pairing.is_fixture:
        return Conflict(
            "forfeited",
            _("Not saved: this fixture was settled as not played. A director can open it again."),
        )
    facts = {"round": pairing.round.number, "table": pairing.table}
    return Conflict("forfeited", _("Not saved: table %(table)d of round %(round)d was forfeited.") % facts)


def played_since(pairing: Pairing) -> Conflict:
    if pairing.is_fixture:
        told = _("%(fixture)s has a result now. Take that back first.") % {"fixture": pairing.title}
    else:
        told = _("Table %(table)d has a result now. Take that back first.") % {"table": pairing.table}
    return Conflict("played_since", told)
