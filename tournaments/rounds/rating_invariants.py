"""What must hold between an event's games and the ratings."""

from django.db.models import CharField, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext_lazy as _

from jobs.models import Job
from tournaments.changes.invariants import AT_A_TABLE, OF_ROUND, never
from tournaments.models import Pairing, Tournament, Trait


def left_unrated() -> QuerySet[Pairing]:
    """A job hands an import's events over, so they are left out until it is done."""
    its_import = Concat(Value("import:"), OuterRef("source__batch"), output_field=CharField())
    is_on_its_way = Exists(Job.objects.filter(subject=its_import).exclude(state=Job.State.DONE))
    due = Tournament.objects.having(Trait.ROUNDS).filter(~is_on_its_way, is_rated=True, whereabouts="")
    games = Pairing.objects.filter(game__isnull=False, is_forfeited=False, game__period_game=None)
    return games.filter(round__division__tournament__in=due.exclude(finished_at=None))


def rated_though_unrated() -> QuerySet[Pairing]:
    """A lent event's ratings follow its settings when it comes home."""
    unrated = Tournament.objects.filter(is_rated=False).exclude(whereabouts=Tournament.Whereabouts.LENT)
    return Pairing.objects.filter(round__division__tournament__in=unrated, game__period_game__isnull=False)


INVARIANTS = [
    never(
        "finished_event_is_rated",
        left_unrated,
        OF_ROUND,
        _("The event is finished and counts for ratings, but round %(round)s, table %(table)s is not rated."),
        **AT_A_TABLE,
    ),
    never(
        "unrated_event_is_not_rated",
        rated_though_unrated,
        OF_ROUND,
        _("It is unrated, but game %(game)s is rated."),
        game="game",
    ),
]
