"""A league's games: each has a date of its own, and is rated on that date as soon as it has a result."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.doors import DESK, checked_already
from clubs.models import User
from games.models import Claim, Game, Seat
from ratings.models import Period
from ratings.services.periods import EventGame, EventPeriod, rate_period, withdraw_period
from ratings.services.twins import tie_before_redating
from tournaments.changes.door import Change, changing, log, tell_tables
from tournaments.models import Division, Entrant, Pairing, Tournament, Trait
from web.refusals import BadInput, Conflict

DIVISION = "pairing__round__division"


def set_date(tournament: Tournament, pairing: Pairing, day: date) -> None:
    if day > tournament.club.today():
        raise BadInput("date_in_future", _("The date cannot be in the future."), field="played_on")
    if day < min(tournament.starts_on, tournament.club.today()):
        detail = _("The league began on %(date)s.") % {"date": date_format(tournament.starts_on)}
        raise BadInput("date_too_early", detail, field="played_on")
    pairing.played_on = day
    pairing.save(update_fields=["played_on"])
    tie_before_redating(game := Game.objects.filter(pairing=pairing))
    game.update(played_on=day)


def keep_date_in_step(tournament: Tournament, pairing: Pairing) -> None:
    """A score that comes with no date is of a game played today. A fixture with no score left has no date."""
    game = Game.objects.get(pairing=pairing)
    has_result = game.seats.exclude(score=None, place=None).exists()
    if not has_result and not game.claims.filter(is_open=True).exists():
        pairing.played_on = None
        pairing.save(update_fields=["played_on"])
    elif pairing.played_on is None:
        # The game keeps its last date, for a result that was taken back and is now put back.
        results = list(game.results.order_by("revision").values_list("scores", "places"))
        is_put_back = has_result and results[-1] in results[:-1]
        pairing.played_on = game.played_on if is_put_back else tournament.club.today()
        pairing.save(update_fields=["played_on"])
        Game.objects.filter(pk=game.pk).update(played_on=pairing.played_on)


def offer_again(tournament: Tournament, pairing: Pairing) -> None:
    """One game cannot be finished again, so correcting it is how a club answers an officer who sent it back."""
    periods = Period.objects.filter(subject=tournament.subject_of_fixture(pairing.game_id), hold=Period.Hold.SENT_BACK)
    periods.update(hold=Period.Hold.WAITING)


def date_by_player(
    tournament: Tournament, pairing: Pairing, day: date | None, entrant: Entrant, scores: list[int]
) -> None:
    """For a game with no result yet. After the deadline, players can still send one that was played in time."""
    day = day or pairing.played_on or tournament.club.today()
    theirs = Claim.objects.filter(game=pairing.game_id, seat=int(pairing.first_id == entrant.pk), is_open=True)
    if pairing.played_on and day != pairing.played_on and theirs.exists():
        if not any(claim.scores == scores for claim in theirs):
            return  # The scores are disputed too, so the director will hear from both, and can correct the date.
        detail = _("Your opponent gave the date as %(date)s. Send the scores with it; the director can correct it.")
        raise Conflict("date_differs", detail % {"date": date_format(pairing.played_on)}, field="played_on")
    if tournament.ends_on and day > tournament.ends_on:
        detail = _("The deadline was %(date)s. Give the date when you played, or see the director.")
        raise Conflict("past_deadline", detail % {"date": date_format(tournament.ends_on)}, field="played_on")
    set_date(tournament, pairing, day)
    tell_tables(tournament, pairing.pk)  # The same scores may have been sent again, for the date's sake.


def date_at_the_desk(*, actor: User, pairing: Pairing, played_on: date) -> None:
    """Just before its first result, so that the game is rated on the right date at once."""
    event = pairing.round.division.tournament
    with changing(actor, event, by=DESK, needs=Trait.FIXTURES, only_results=True) as tournament:
        if Pairing.objects.open().filter(pk=pairing.pk).exists():
            set_date(tournament, pairing, played_on)


def redate_fixture(*, actor: User, tournament: Tournament, pairing_id: int, played_on: date) -> None:
    with changing(actor, tournament, needs=Trait.FIXTURES, even_finished=True) as tournament:
        fixtures = Pairing.objects.filter(round__division__tournament=tournament, played_on__isnull=False)
        if (pairing := fixtures.filter(pk=pairing_id).first()) is None:
            raise Conflict("no_result", _("That game has no result."))
        if pairing.played_on != played_on:
            set_date(tournament, pairing, played_on)
            about = {"names": [str(pairing.first), str(pairing.second)], "date": played_on.isoformat()}
            log(actor, tournament, "fixture.dated", about=about)


def rate_league_of(game: Game) -> None:
    if league := Tournament.objects.having(Trait.FIXTURES).filter(divisions__rounds__pairings__game=game).first():
        with changing(None, league, by=checked_already, needs=Trait.FIXTURES, even_finished=True) as league:
            rate_fixtures(league)


def follow_fixtures(change: Change) -> None:
    if Trait.FIXTURES in change.tournament.traits and change.wrote(Tournament, Division, Pairing, Seat):
        rate_fixtures(change.tournament)


def rate_fixtures(tournament: Tournament) -> None:
    """Bring the ratings into step with the league's results, a period for each game. The caller holds the lock."""
    club, prefix = tournament.club, tournament.subject_of_fixture()
    played = Game.objects.filter(
        pairing__round__division__tournament=tournament, pairing__is_forfeited=False, is_provisional=False
    ).filter(seats__position=0, seats__place__isnull=False)
    due = played if tournament.is_rated else played.none()
    games = {f"{prefix}{pk}": (pk, *facts) for pk, *facts in due.values_list("pk", "played_on", DIVISION)}
    periods = Period.objects.filter(subject__startswith=prefix, is_withdrawn=False, club=club)
    rated = {subject: facts for subject, *facts in periods.values_list("subject", "played_on", "pool")}
    for subject in rated.keys() - games.keys():
        withdraw_period(club=club, subject=subject)
    pools = {division.pk: division.rating_pool for division in tournament.divisions.all()}
    name, url = (tournament.name, tournament.get_absolute_url()) if tournament.is_public else ("", "")
    for subject, (game_id, day, division) in sorted(games.items(), key=lambda game: game[1][0]):
        pool, (rated_on, rated_in) = pools[division], rated.get(subject, (None, None))
        if day != rated_on or (pool and pool.pk != rated_in):
            rate_period(club=club, event=EventPeriod(subject, name, url, day, [EventGame(game_id, 0, 1)]), pool=pool)
