from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import actor_of
from tournaments.entries.services.removing import remove_player
from tournaments.models import Entrant
from tournaments.scope import directed_tournament
from web.forms import refusals_as_messages


@require_POST
def remove(request: HttpRequest, tournament_id: UUID, entrant_id: int) -> HttpResponse:
    listed = Entrant.objects.filter(division__tournament=directed_tournament(request, tournament_id))
    back = reverse("admin:entrants", args=[tournament_id])
    if (entrant := listed.filter(pk=entrant_id).first()) is None:
        messages.warning(request, _("That player has been taken off the list already."))
        return redirect(back)
    with refusals_as_messages(request):
        remove_player(actor=actor_of(request), entrant=entrant, answer=request.POST.get("answer", ""), back=back)
        messages.success(
            request, _("%(name)s was taken off the list. You can undo that in the log.") % {"name": entrant}
        )
    return redirect(back)
