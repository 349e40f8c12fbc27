from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs import panels
from clubs.models import Club
from ratings.queries import rating_list


def top_ratings(request: HttpRequest, club: Club) -> str:
    return render_to_string("ratings/panel.html", {"club": club, "ratings": rating_list(club)[:10]}, request)


panels.CLUB_PAGE.add(20, top_ratings)
