from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import User
from games.models import Game
from ratings.models import Report
from web.refusals import Conflict

# Anyone may send one, so the pile is bounded.
MOST_FOR_A_GAME, MOST_FOR_A_CLUB = 3, 100


@transaction.atomic
def report_result(*, game: Game, message: str) -> None:
    waiting = Report.objects.filter(game__club=game.club_id)
    if waiting.filter(game=game, message=message).exists():
        return
    if waiting.filter(game=game).count() >= MOST_FOR_A_GAME or waiting.count() >= MOST_FOR_A_CLUB:
        raise Conflict("too_many_reports", _("Too many reports are waiting. Please speak to a director."))
    Report.objects.create(game=game, message=message)


@transaction.atomic
def close_report(*, actor: User, report: Report) -> None:
    require_director(actor, report.game.club)
    if report.delete()[0]:
        audit.record(actor, report.game.club, "report.closed", about={"game": report.game_id}, reason=report.message)
