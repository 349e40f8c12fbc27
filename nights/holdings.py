"""Nights' part in merging, exporting and erasing players, and on a member's page."""

from collections.abc import Iterator

from django.db.models import F, Q, Sum
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from clubs import panels
from clubs.holdings import AFTER_MOVE, BEFORE_CHANGE, HOLDINGS, MENTIONS, TITLES, Holding
from clubs.mentions import Mention, mentions_in
from clubs.models import Club, Membership, Player
from clubs.scrubbing import Scrubber
from games.holdings import spare_called_off
from games.models import Seat
from nights.models import Attendance, Night
from nights.services.tables import HOST

LISTED = 10

HOLDINGS["nights"] = Holding(
    Attendance,
    "night__club",
    {"played_on": "night__played_on", "fee_paid": "fee_paid", "word_list": "word_list"},
    once_per="night",
    logged_as="night",
    filled=("fee_paid", "word_list"),
)


def tell_screens(players: list[Player]) -> None:
    Night.objects.filter(attendance__player__in=players).update(version=F("version") + 1)


def return_later_games(keep: Player, drop: Player) -> None:
    """When a merge is undone, a night's games go with whoever came to it, even those played since."""
    nights = Night.objects.filter(attendance__player=drop).exclude(attendance__player=keep)
    Seat.objects.filter(player=keep, game__night_game__night__in=nights).update(player=drop)


def mentions(club: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    return mentions_in(club.seasons.all(), "name", _("Season"), scrubber)


def fees_panel(request: HttpRequest, member: Membership) -> str:
    came = HOLDINGS["nights"].of(member.player, member.club)
    context = {"recent": came.select_related("night").order_by("-night__played_on")[:LISTED]}
    return render_to_string("nights/admin/fees.html", context | came.aggregate(total=Sum("fee_paid")), request)


spare_called_off(Q(game__host=HOST, game__night_game=None))
TITLES.append(lambda club: club.seasons.values_list("name", flat=True))
MENTIONS.append(mentions)
BEFORE_CHANGE.insert(0, tell_screens)  # Events are locked before games.
AFTER_MOVE.insert(0, return_later_games)
panels.MEMBER_PAGE.add(10, fees_panel)
