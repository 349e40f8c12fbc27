from decimal import Decimal

from django.utils.translation import gettext as _

from clubs.models import User
from tournaments.changes.repairing import repairing
from tournaments.models import Division, Entrant, Prize, Tournament
from tournaments.snapshot import Snapshot
from tournaments.standings.awards import awards, earned_by, won_by
from web.refusals import BadInput, Conflict


def add_prize(
    *,
    actor: User,
    tournament: Tournament,
    kind: str,
    division: Division | None = None,
    place: int = 1,
    value: Decimal | None = None,
    title: str = "",
    low: int | None = None,
    high: int | None = None,
) -> None:
    """With no division, one in each that lacks it."""
    with repairing(actor, tournament, "repair.prize_added", needs=None, even_finished=True) as repair:
        if kind in (Prize.Kind.CLASS, Prize.Kind.ROUNDS) and (high is None or (low or 0) > high):
            raise BadInput(
                "bad_range", _("This prize needs a range, from the lower figure to the higher."), field="high"
            )
        facts = {"kind": kind, "place": place, "value": value or 0, "title": title, "low": low, "high": high}
        repair.about = {"prize": Prize(**facts).label}
        targets = [division] if division else tournament.divisions.all()
        if not (lacking := [target for target in targets if not target.prizes.filter(**facts).exists()]):
            detail = _("%(prize)s is on the list already. To add a second, give it another name.")
            raise Conflict("prize_exists", detail % repair.about, field="title")
        for target in lacking:
            target.prizes.create(**facts)


def remove_prize(*, actor: User, tournament: Tournament, prize: Prize) -> None:
    with repairing(actor, tournament, "repair.prize_removed", needs=None, even_finished=True) as repair:
        repair.about = {"prize": prize.label}
        prize.delete()


def refuse_second_prize(prize: Prize, entrant: Entrant) -> None:
    """A named winner gets no other prize, so they must not be named for one already, or be winning a larger one."""
    for award in won_by(entrant, awards(Snapshot(prize.division.tournament, only=prize.division), prize.division)):
        if earned_by(award.prize) == earned_by(prize):
            continue
        is_named = award.prize.awarded_to_id == entrant.pk
        if is_named or (award.prize.series != prize.series and award.share > prize.value):
            detail = _("%(name)s wins %(prize)s already. Name someone else, or turn off One prize each.")
            raise Conflict("one_prize_each", detail % {"name": entrant, "prize": award.prize.label}, field="entrant")


def decide_prize(*, actor: User, tournament: Tournament, prize: Prize, entrant: Entrant | None, note: str = "") -> None:
    """Settle a tie, or name the winner of a word prize. With no entrant the results decide again."""
    with repairing(actor, tournament, "repair.prize_decided", needs=None, even_finished=True) as repair:
        if entrant and entrant.division_id != prize.division_id:
            raise BadInput("wrong_division", _("%(name)s is in another division.") % {"name": entrant}, field="entrant")
        if entrant and repair.tournament.one_prize_each:
            refuse_second_prize(prize, entrant)
        Prize.objects.filter(pk=prize.pk).update(awarded_to=entrant, note=note)
        repair.about = {"prize": prize.label, "name": str(entrant or "–")}
