from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, require_director
from games.services.results import Outcome, record_result
from tournaments.dialogs.api import EffectSerializer
from tournaments.models import Pairing
from tournaments.previews.effects import preview
from web.api.bodies import body_of
from web.refusals import BadInput, Conflict

NEEDED_COLUMNS = ("round", "first__player", "second__player", "game__host", "game__revision", "game__club__name")


class ResultSerializer(serializers.Serializer[Any]):
    scores = serializers.DictField(child=serializers.IntegerField(), help_text="By player id.")
    revision = serializers.IntegerField(min_value=0, help_text="The one last seen; 0 for none.")
    reason = serializers.CharField(default="", allow_blank=True, max_length=500, help_text="Needed for a correction.")
    preview = serializers.BooleanField(default=False, help_text="Say what it would do, and change nothing.")


class RevisionSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField()
    effect = EffectSerializer(required=False)


def scores_by_seat(pairing: Pairing, scores: dict[str, int]) -> list[int]:
    players = [str(pairing.first.player_id), str(pairing.second.player_id)]
    if scores.keys() != set(players):
        detail = _("Give one score for each of the two players: %(first)s and %(second)s.")
        raise BadInput("wrong_players", detail % {"first": players[0], "second": players[1]})
    return [scores[player] for player in players]


class ResultView(APIView):
    @extend_schema(request=ResultSerializer, responses=RevisionSerializer)
    def put(self, request: Request, pairing_id: int) -> Response:
        """Enter or correct a result. Sending the scores that already stand changes nothing."""
        pairings = Pairing.objects.select_related("game__club", "first", "second").only(*NEEDED_COLUMNS)
        actor = actor_of(request)
        pairing = get_object_or_404(pairings, pk=pairing_id, round__division__tournament__club__roles__user=actor)
        body = body_of(request, ResultSerializer)
        if pairing.game is None:
            require_director(actor, pairing.round.division.tournament.club)
            raise Conflict(
                "not_published", _("Round %(round)d must be published first.") % {"round": pairing.round.number}
            )
        outcome = Outcome.by_score(scores_by_seat(pairing, body["scores"]))
        seen, reason = body["revision"], body["reason"]
        if body["preview"]:
            tournament, game = pairing.round.division.tournament, pairing.game
            effect = preview(
                tournament,
                lambda: record_result(actor=actor, game=game, outcome=outcome, seen_revision=seen, reason="?"),
            )
            return Response({"revision": game.revision, "effect": EffectSerializer(effect).data})
        revision = record_result(actor=actor, game=pairing.game, outcome=outcome, seen_revision=seen, reason=reason)
        return Response({"revision": revision})
