from django.http import HttpRequest
from django.template.loader import render_to_string

from books.queries.imported_events import turnable, turnable_by_name
from books.services.undoing import count_games
from clubs.access import is_director
from clubs.models import Club, Player
from nights.models import Night, NightGame
from tournaments.models import Import, ImportedEvent

LISTED = 5


def offer_to_turn(request: HttpRequest, club: Club) -> str:
    if not (ImportedEvent.objects.filter(batch__club=club).exists() and is_director(request.user, club)):
        return ""
    count = sum(len(group.events) for group in turnable_by_name(club) if group.look_like_nights)
    return render_to_string("books/offer.html", {"club": club, "count": count}, request) if count else ""


def count_corrected(batch: Import) -> int:
    rescored = (game for made in batch.nights.values_list("corrections", flat=True) for game, _revision in made)
    redated = NightGame.objects.filter(night__in=batch.nights.exclude(dates=[]).values("night"))
    return len(
        {
            *rescored,
            *redated.exclude(game__imported__batch=batch).values_list("game", flat=True),
            *batch.moves.values_list("game", flat=True),
        }
    )


def left_without_games(batch: Import) -> list[str]:
    """The members whose only games it gave to someone else. Each is most likely a misspelling."""
    seated_before = {pk for _day, players, _cards in batch.moves.values_list("before", flat=True) for pk in players}
    idle = Player.objects.members_of(batch.club).filter(pk__in=seated_before, seats=None)
    return [player.full_name for player in idle]


def what_was_stored(request: HttpRequest, batch: Import) -> str:
    nights = Night.objects.filter(imports__batch=batch)
    context = {
        "club": batch.club,
        "count": nights.count(),
        "latest": nights[:LISTED],
        "games": count_games(batch),
        "corrected": count_corrected(batch),
        "idle": ", ".join(left_without_games(batch)),
        "may_turn": turnable(batch.club).filter(source__batch=batch).exists(),
    }
    return render_to_string("books/stored.html", context, request)
