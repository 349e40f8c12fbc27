"""Turning the tournaments that an import made of a club's nights into nights. Their games stay the same rows."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from books.models import ImportedGame, ImportedNight
from books.queries.held import highlights_by_night
from books.queries.imported_events import turnable
from clubs import audit
from clubs.access import require_director
from clubs.doors import checked_already
from clubs.locks import rely_on_members
from clubs.models import Club, User
from games.models import Game, Seat
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from nights.models import Attendance, Night, NightGame
from nights.services.door import changing_night, changing_nights
from nights.services.rating import PERIOD_NAME, rate_if_changed
from nights.services.tables import HOST
from ratings.models import Period
from ratings.queries.twins import alike, tied_to
from ratings.services.periods import withdraw_period
from tournaments.changes.door import changing_many
from tournaments.files.services.undoing import games_of
from tournaments.models import Entrant, Tournament
from web.refusals import BadInput, Conflict
from web.taking_turns import taking_turns

TURN, TURNED = "books.turn_into_nights", "import.turned_into_nights"


def subject_of_turning(club: Club) -> str:
    return f"{TURN}:{club.pk}"


@transaction.atomic
def turn_into_nights(*, actor: User, club: Club, tournaments: Collection[UUID]) -> Job:
    require_director(actor, club)
    if not tournaments:
        raise BadInput("nothing_ticked", _("Tick an event first."))
    if not set(tournaments) <= set(turnable(club).values_list("pk", flat=True)):
        detail = _("Only an imported tournament that is finished, and has nothing that a night lacks, can become one.")
        raise Conflict("not_turnable", detail)
    audit.record(actor, club, TURNED, about={"count": len(tournaments)})
    payload = {"club": str(club.pk), "tournaments": list(map(str, tournaments))}
    return queue(TURN, payload, club_id=club.pk, subject=subject_of_turning(club))


def night_for(event: Tournament) -> tuple[Night, bool]:
    """The one that its date has, or else a new one."""
    facts = {"is_rated": event.is_rated, "closed_at": event.finished_at, "is_imported": True}
    with changing_nights(event.club.nights.filter(played_on=event.starts_on)):
        return Night.objects.get_or_create(club=event.club, played_on=event.starts_on, defaults=facts)


def turn(event: Tournament) -> None:
    """It stays a tournament if its date has a night that is open or is rated otherwise, or that has its moves twice."""
    night, is_new = night_for(event)
    with changing_night(None, night, by=checked_already, even_closed=True) as night:
        games = games_of(pk=event.pk)
        theirs = set(night.games.values_list("game", flat=True))
        found = {} if is_new else alike(games, game__night_game__night=night) | tied_to(games)
        copies = [own for own, other in found.items() if other in theirs]
        has_moves = Game.objects.filter(pk__in=copies, events__isnull=False).exists()
        if not night.closed_at or night.is_rated != event.is_rated or has_moves:
            return
        ids = list(games.exclude(pk__in=copies).order_by("pk").values_list("pk", flat=True))
        came = Entrant.objects.filter(division__tournament=event).exclude(player__attendance__night=night)
        Attendance.objects.bulk_create(
            Attendance(night=night, player_id=player, state=Attendance.State.GONE, is_imported=True)
            for player in dict.fromkeys(came.values_list("player", flat=True))
        )
        batch, subject = event.source.batch_id, event.subject
        if is_new:  # Its period stays, and with it the ratings and any officer's approval.
            as_night = {"subject": night.subject, "name": PERIOD_NAME, "url": night.get_absolute_url()}
            Period.objects.filter(subject=subject).update(**as_night)
        else:
            withdraw_period(club=event.club, subject=subject)
        event.delete()
        Game.objects.filter(pk__in=copies).delete()
        Game.objects.filter(pk__in=ids).update(host=HOST, is_public=True, played_on=night.played_on)
        NightGame.objects.bulk_create(NightGame(night=night, game_id=game) for game in ids)
        ImportedGame.objects.bulk_create(ImportedGame(batch_id=batch, game_id=game) for game in ids)
        record = ImportedNight.objects.get_or_create(batch_id=batch, night=night)[0]
        record.highlights |= highlights_by_night(Seat.objects.filter(game__in=ids))[night.pk]
        record.save()
        if copies:
            rate_if_changed(night)


def run_turning(attempt: Attempt) -> None:
    """One at a time, so that a job which is run again goes on where it stopped."""
    club, ids = Club.objects.get(pk=attempt.payload["club"]), attempt.payload["tournaments"]
    events = turnable(club).select_related("club", "source")
    for done, pk in enumerate(ids):
        with taking_turns():
            rely_on_members(club.pk)
            with changing_many(Tournament.objects.filter(pk=pk)):
                attempt.report(done / len(ids))
                if event := events.filter(pk=pk).first():
                    turn(event)
    with attempt.finishing():
        pass
