from django.db.models import Count, Q
from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.models import Club, Player
from tournaments.models import Division, SignUp, Tournament, Trait
from tournaments.rounds.queries.floor import Floor
from tournaments.standings.player_events import estimates

LISTED = 30


def directed_tournaments(request: HttpRequest, club: Club) -> str:
    context = {
        "club": club,
        "unfinished": club.tournaments.filter(finished_at=None)
        .annotate(
            to_answer=Count("sign_ups", filter=Q(sign_ups__state=SignUp.State.PLACED)),
            waiting=Count("sign_ups", filter=Q(sign_ups__state=SignUp.State.WAITING)),
        )
        .order_by("-starts_on", "-created_at"),
        "finished": club.tournaments.exclude(finished_at=None)[:LISTED],
    }
    return render_to_string("tournaments/admin/panel.html", context, request)


def public_tournaments(request: HttpRequest, club: Club) -> str:
    tournaments = club.tournaments.visible_to(request.user).exclude(starts_on__gt=club.today(), finished_at=None)[
        :LISTED
    ]
    return render_to_string("tournaments/panel.html", {"tournaments": tournaments}, request) if tournaments else ""


def coming_up(request: HttpRequest, club: Club) -> str:
    ahead = club.tournaments.visible_to(request.user).filter(starts_on__gte=club.today(), finished_at=None)
    context = {"club": club, "coming": ahead.having(Trait.REAL).order_by("starts_on")[:LISTED]}
    return render_to_string("tournaments/setup/coming.html", context, request)


def playing_now(request: HttpRequest, player: Player) -> str:
    under_way = Tournament.objects.under_way().having(Trait.ROUNDS).having(Trait.REAL).visible_to(request.user)
    entered = Division.objects.filter(entrants__player=player, entrants__is_withdrawn=False, tournament__in=under_way)
    if (division := entered.select_related("tournament__club").order_by("tournament").first()) is None:
        return ""
    sheets = [sheet for sheet in Floor(division.tournament, only=division).present_sheets() if sheet.round.is_in_play]
    rows = (row for sheet in sheets for row in sheet.rows() if row["player"] == player)
    context = {
        "tournament": division.tournament,
        "row": next(rows, None),
        "estimate": estimates(division).get(player.pk),
    }
    return render_to_string("tournaments/rounds/playing_now.html", context, request)
