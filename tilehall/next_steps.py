"""What needs doing next, at the head of the club's home page."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.access import actor_of, is_director
from clubs.mail.kept import letters_seen_by, unsent
from clubs.mail.setting_up import MOVED, has_moved
from clubs.models import Club, User
from games.queries.rules import lexicon_for, rules_named, usual_rules
from series.leagues.services import has_started
from series.models import League
from tilehall.backups.copies import are_failing
from tilehall.backups.second_folder import second_folder
from tilehall.laptop.other_sites import found_sites
from tournaments.models import Pairing, Round, Tournament, Trait
from tournaments.rounds.queries.attention import claimed_tables
from tournaments.rounds.queries.floor import Floor
from web import phone_switch

MOST_OF_A_KIND = 3


class Reminder(NamedTuple):
    told: str
    action: str
    href: str


def what_is_due(tournament: Tournament) -> str:
    rounds = Round.objects.filter(division__tournament=tournament).exclude(state=Round.State.CLOSED)
    number, state = rounds.order_by("number").values_list("number", "state").first() or (0, "")
    if not state and any(claimed.is_dispute for claimed in claimed_tables(Floor(tournament))):
        return _("%(event)s: settle the disputed result, and then finish.") % {"event": tournament.name}
    told = {
        Round.State.PLANNED: _("%(event)s: pair round %(number)d."),
        Round.State.DRAFT: _("%(event)s: round %(number)d is paired, and waits to be published."),
        Round.State.PUBLISHED: _("%(event)s: start the clock for round %(number)d."),
        Round.State.PLAYING: _("%(event)s: enter the results of round %(number)d."),
    }.get(state, _("%(event)s: every round is played, so finish it."))  # type: ignore[call-overload]
    return str(told % {"event": tournament.name, "number": number})


def league_step(league: League) -> Reminder:
    """Its games are played in any order, and with no clock."""
    event = league.tournament
    count = Pairing.objects.open().filter(round__division__tournament=event).count()
    if disputes := sum(claimed.is_dispute for claimed in claimed_tables(Floor(event))):
        told, count = _("%(event)s: disputed results to settle: %(count)d."), disputes
    elif not has_started(league):
        told = _("%(event)s: publish the fixtures.")
    elif not count:
        told = _("%(event)s: every fixture is settled, so close the season.")
    elif event.last_day < event.club.today():
        told = _("%(event)s: the deadline has passed.")
    else:
        told = _("%(event)s: games still to play: %(count)d.")
    href = reverse("admin:league", args=[league.pk])
    return Reminder(told % {"event": event.name, "count": count}, _("Go on"), href)


def move_steps(viewer: User, club: Club) -> Iterator[Reminder]:
    if has_moved():
        told = _("What you enter here does not reach the new one.")
        href = reverse("admin:move-site") if viewer.is_superuser else reverse("admin:outbox", args=[club.slug])
        yield Reminder(f"{MOVED} {told}", _("Show me"), href)


def play_steps(club: Club) -> Iterator[Reminder]:
    today = club.today()
    begun = club.tournaments.filter(finished_at=None, starts_on__lte=today).having(Trait.REAL)
    run_here = (Tournament.Whereabouts.HERE, Tournament.Whereabouts.BORROWED)
    for tournament in begun.filter(whereabouts__in=run_here).having(Trait.ROUNDS)[:MOST_OF_A_KIND]:
        yield Reminder(what_is_due(tournament), _("Go on"), reverse("admin:control", args=[tournament.pk]))
    yield from map(
        league_step, League.objects.filter(tournament__in=begun).select_related("tournament__club")[:MOST_OF_A_KIND]
    )
    for night in club.nights.filter(closed_at=None)[:MOST_OF_A_KIND]:
        told = _("The night of %(date)s is still open. Close it when its games are in.")
        href = reverse("admin:night", args=[night.pk])
        yield Reminder(told % {"date": date_format(night.played_on)}, _("Go on"), href)
    if not (club.nights.exists() or club.tournaments.exists()):
        told = _("Start a club night or a tournament below. Players are added as you go.")
        yield Reminder(told, _("Show me how"), reverse("help"))


def word_steps(club: Club) -> Iterator[Reminder]:
    if lexicon_for(club, rules_named(usual_rules(club), club)) is None:
        told = _("To judge challenged words, add a word list. Results and ratings need none.")
        yield Reminder(told, _("Add a list"), reverse("admin:rule-sets", args=[club.slug]) + "#word-lists")


def mail_steps(viewer: User, club: Club) -> Iterator[Reminder]:
    if count := unsent(letters_seen_by(viewer, club)).count():
        told = _("Letters that have not gone yet: %(count)s.") % {"count": count}
        yield Reminder(told, _("Outbox"), reverse("admin:outbox", args=[club.slug]))


def laptop_steps(club: Club) -> Iterator[Reminder]:
    if not phone_switch.is_on():
        told = _("Players cannot use their phones yet, since only this computer can open the site.")
        yield Reminder(told, _("Set up phones"), reverse("admin:phones"))
    if found_sites():
        told = _("This laptop also has data from another time that Tilehall was set up.")
        yield Reminder(told, _("Show me"), reverse("admin:site-status"))
    backups, folder = reverse("admin:site-status"), second_folder()
    if are_failing():
        yield Reminder(_("Backups cannot be made. See that this computer's disk is not full."), _("Backups"), backups)
    elif folder and not folder.is_present:
        yield Reminder(_("The second folder for backups is missing. Plug its USB stick in."), _("Backups"), backups)
    elif folder and folder.is_failing:
        yield Reminder(_("Backups cannot be saved on the USB stick. See that it is not full."), _("Backups"), backups)
    elif not folder and (club.nights.exclude(closed_at=None).exists() or club.tournaments.exists()):
        yield Reminder(
            _("Your backups are on this computer only. Keep copies on a USB stick too."), _("Backups"), backups
        )


def next_steps(request: HttpRequest, club: Club) -> str:
    if not is_director(request.user, club):
        return ""
    owns_laptop = settings.ON_LAPTOP and actor_of(request).is_superuser
    steps = [
        *move_steps(actor_of(request), club),
        *play_steps(club),
        *mail_steps(actor_of(request), club),
        *(laptop_steps(club) if owns_laptop else ()),
        *word_steps(club),
    ]
    return render_to_string("tilehall/next_steps.html", {"steps": steps}, request)
