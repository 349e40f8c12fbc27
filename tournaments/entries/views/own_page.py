"""Tournaments on a member's own page.

One club's directors hold the page's link, so of other clubs it shows only what is public, and no private link.
"""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.links import Signer
from clubs.models import Membership
from clubs.services.member_links import member_path
from tournaments.entries.queries.statuses import status_of
from tournaments.links import phone_path, sign_up_path
from tournaments.models import Entrant, Tournament, Trait
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.phone import own_games, rounds_without_a_game

LISTED = 20


def events_for(member: Membership) -> QuerySet[Tournament]:
    own_or_public = Q(club=member.club) | Q(is_public=True, club__is_public=True)
    return Tournament.objects.filter(own_or_public, finished_at=None).having(Trait.REAL)


def next_games(request: HttpRequest, member: Membership) -> str:
    under_way = events_for(member).filter(pk__in=Tournament.objects.under_way())
    entrants = Entrant.objects.filter(player=member.player, is_withdrawn=False, division__tournament__in=under_way)
    events = []
    for entrant in entrants.select_related("division__tournament__club").order_by("-division__tournament__starts_on"):
        event = entrant.division.tournament
        floor = Floor(event, only=entrant.division)
        to_play = [game for game in own_games(floor, entrant) if game.table.is_awaited]
        events.append(
            {
                "tournament": event,
                "division": entrant.division,
                "game": next(iter(to_play), None),
                "to_play": to_play,
                "unplayed": rounds_without_a_game(floor, entrant),
                "phone": phone_path(entrant, Signer()) if event.club == member.club else "",
            }
        )
    return render_to_string("tournaments/entries/next_games.html", {"events": events}, request)


def own_entries(request: HttpRequest, member: Membership) -> str:
    """What they have entered, and what they could."""
    player, ahead = member.player, events_for(member).filter(starts_on__gte=member.club.today())
    ahead = ahead.exclude(pk__in=Tournament.objects.under_way())
    entered = set(ahead.filter(divisions__entrants__in=player.entries.filter(is_withdrawn=False)))
    # An entry that gave another address may be a namesake's, so its link is not the member's to have.
    own = player.sign_ups.filter(tournament__in=ahead, tournament__club=member.club)
    statuses = map(status_of, own.filter(is_members_own=True))
    standing = {status.sign_up.tournament: status for status in statuses if status.stands}
    on_offer = {event for event in ahead.filter(club=member.club, takes_sign_ups=True) if event.is_open_to_sign_up}
    rows = [
        {
            "tournament": event,
            "status": standing.get(event),
            "link": sign_up_path(standing[event].sign_up) if event in standing else "",
            "is_entered": event in entered,
            "form": member_path(member, "tournaments:member-sign-up", event.pk),
        }
        for event in sorted({*entered, *standing, *on_offer}, key=lambda event: (event.starts_on, event.name))[:LISTED]
    ]
    return render_to_string("tournaments/entries/own_entries.html", {"rows": rows}, request) if rows else ""
