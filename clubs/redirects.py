"""A merged player's old addresses lead to the player who was kept."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from clubs.models import Player


def follow_merges(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 404 or request.method not in ("GET", "HEAD") or not request.resolver_match:
            return response
        asked = [request.resolver_match.kwargs.get(name) for name in ("player_id", "opponent_id")]
        for player in Player.objects.filter(pk__in=filter(None, asked)).exclude(merged_into=None):
            kept = player.as_merged()
            if Player.objects.visible_to(request.user).filter(pk=kept.pk).exists():
                # Not permanent: a browser would remember that after the merge was undone.
                return HttpResponseRedirect(request.get_full_path().replace(str(player.pk), str(kept.pk)))
        return response

    return middleware
