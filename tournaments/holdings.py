"""Tournaments' part in merging, exporting and erasing players, and in leaving a rating pool."""

from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from clubs.holdings import AFTER_MOVE, BEFORE_CHANGE, ERASERS, HOLDINGS, TITLES, Holding
from clubs.models import Club, Player
from clubs.names import fold
from clubs.scrubbing import Scrubber
from games.holdings import spare_called_off
from games.models import Seat
from ratings.events import POOL_LEFT
from tournaments.models import Entrant, Import, ImportedEvent, Penalty, Prize, Round, SignUp, Tournament
from tournaments.services.results import HOST

HOLDINGS["tournaments"] = Holding(
    Entrant,
    "division__tournament__club",
    {
        "name": "division__tournament__name",
        "starts_on": "division__tournament__starts_on",
        "division": "division__name",
        **{name: name for name in ("seed_rating", "team", "fee_paid", "fixed_table")},
    },
    once_per="division__tournament",
    logged_as="tournament",
    clash=_("Both are entered in the same tournament, so they cannot be merged."),
    erased={"fixed_table": None},
)


def tell_screens(players: list[Player]) -> None:
    Tournament.objects.filter(divisions__entrants__player__in=players).update(version=F("version") + 1)


def return_later_games(keep: Player, drop: Player) -> None:
    """When a merge is undone, an entry takes all its games back, even those played since."""
    Seat.objects.filter(player=keep, game__pairing__round__division__entrants__player=drop).update(player=drop)


def erase(club: Club, player: Player, scrubber: Scrubber) -> None:
    names, waiting = set(map(fold, scrubber.names)), SignUp.objects.filter(tournament__club=club)
    waiting.filter(pk__in=[each.pk for each in waiting if fold(each.name) in names]).delete()
    scrubber.clean_rows(club.tournaments.all(), "name")
    scrubber.clean_rows(Prize.objects.filter(division__tournament__club=club), "title")
    own, closely = club.tournaments.filter(divisions__entrants__player=player), scrubber.in_own_affairs()
    for events, each in ((club.tournaments.all(), scrubber), (own, closely)):
        each.clean_rows(events, "announcement")
        each.clean_rows(Prize.objects.filter(division__tournament__in=events), "note")
        each.clean_rows(Penalty.objects.filter(entrant__division__tournament__in=events), "reason")
    played = Round.objects.filter(division__tournament__club=club, division__entrants__player=player)
    closely.clean_rows(played, "paired_from")
    scrubber.clean_rows(club.imports.all(), "name")
    # An upload that was never stored may name them anywhere.
    uploads = club.imports.filter(stage=Import.Stage.PREVIEW)
    uploads.update(stage=Import.Stage.UNDONE, archive=b"", preview={}, choices={})
    entries = {str(pk) for pk in player.entries.values_list("pk", flat=True)}
    for source in ImportedEvent.objects.filter(batch__club=club, tournament__divisions__entrants__player=player):
        source.extras = {entrant: extras for entrant, extras in source.extras.items() if entrant not in entries}
        source.save(update_fields=["extras"])


def titles(club: Club) -> list[str]:
    prizes = Prize.objects.filter(division__tournament__club=club)
    return [*club.tournaments.values_list("name", flat=True), *prizes.values_list("title", flat=True)]


spare_called_off(Q(game__host=HOST, game__pairing=None))
POOL_LEFT.append(lambda club, pool: club.tournaments.filter(pool=pool).update(pool=None, version=F("version") + 1))
TITLES.append(titles)
BEFORE_CHANGE.insert(0, tell_screens)  # Events are locked before games.
AFTER_MOVE.insert(0, return_later_games)
ERASERS.append(erase)
