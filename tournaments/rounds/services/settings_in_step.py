"""Passing an event's settings on to its games, its byes and its ratings."""

from django.db.models import Q

from clubs.models import Club
from games.models import Game
from pairing.methods import BRACKETS
from ratings.models import Pool
from ratings.services.periods import follow_settings
from ratings.services.twins import tie_before_redating
from tournaments.changes.door import Change, changing_many
from tournaments.models import Division, Tournament, Unplayed
from tournaments.rounds.services.division_rules import pass_on_rules
from tournaments.rounds.services.finishing import period_of, rated_subjects


def pass_on_settings(change: Change) -> None:
    tournament = change.tournament
    games = Game.objects.filter(pairing__round__division__tournament=tournament)
    if change.changed("is_public"):
        games.exclude(is_public=tournament.is_public).update(is_public=tournament.is_public)
    if "starts_on" in change.old_settings:
        tie_before_redating(undated := games.filter(pairing__played_on=None))
        undated.update(played_on=tournament.starts_on)
    if "rules_id" in change.old_settings:
        for division in tournament.divisions.all():
            pass_on_rules(division)
    for name in change.old_settings.keys() & {"bye_spread", "forfeit_spread"}:
        pass_on_spread(tournament, name, getattr(tournament, name), was=change.old_settings[name])
    if change.changed("name", "is_public", "is_rated"):
        event = period_of(tournament)
        for subject in rated_subjects(tournament):
            follow_settings(
                club=tournament.club, subject=subject, name=event.name, url=event.url, is_rated=tournament.is_rated
            )


def pass_on_spread(tournament: Tournament, setting: str, spread: int, was: int | None = None) -> None:
    """To the byes, or the forfeits, that are given already. With `was`, only to those that had the old spread."""
    unplayed = Unplayed.objects.filter(round__division__tournament=tournament)
    if setting == "bye_spread":
        counts = ~Q(round__method__in=BRACKETS) | Q(round__bracket_size__isnull=False, half_wins=2)
        signs = {1: unplayed.filter(counts, kind=Unplayed.Kind.BYE)}
    else:
        signs = {
            1: unplayed.filter(kind=Unplayed.Kind.FORFEIT_WIN),
            -1: unplayed.filter(kind=Unplayed.Kind.FORFEIT_LOSS),
        }
    for sign, rows in signs.items():
        (rows if was is None else rows.filter(spread=sign * was)).update(spread=sign * spread)


def leave_pool(club: Club, pool: Pool) -> None:
    with changing_many(club.tournaments.filter(Q(pool=pool) | Q(divisions__pool=pool))):
        Division.objects.filter(tournament__club=club, pool=pool).update(pool=None)
        club.tournaments.filter(pool=pool).update(pool=None)
