"""The plan, pairing rules, explanations and chances."""

from typing import Any
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, is_director
from clubs.api.jobs import QueuedSerializer, queued
from tournaments.models import Division, Entrant, PairRule, Round
from tournaments.models.plans import DIVISION_SETTINGS, ROUND_SETTINGS
from tournaments.planning import reasons
from tournaments.planning.queries.broken_rules import unkept
from tournaments.planning.queries.plans import chances, planned_rounds, review
from tournaments.planning.services.chances import request_chances
from tournaments.planning.services.drafts import pair_lagged, relax_limits
from tournaments.planning.services.pair_rules import add_pair_rule, pair_by_hand, remove_pair_rule
from tournaments.planning.services.plan import add_round, adopt_proposal, change_pairing_rules, drop_round
from tournaments.planning.services.replanning import change_unstarted_round
from tournaments.scope import division_for, round_for, tournaments_for
from web.api.bodies import CreatedSerializer, body_of, created
from web.refusals import BadInput, Conflict


class RoundPlanSerializer(serializers.ModelSerializer[Round]):
    class Meta:
        model = Round
        fields = ["number", *ROUND_SETTINGS]
        read_only_fields = ["number"]
        extra_kwargs = {"method": {"required": False}}


class PairingRulesSerializer(serializers.ModelSerializer[Division]):
    class Meta:
        model = Division
        fields = list(DIVISION_SETTINGS)


class PairRuleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(read_only=True)
    rule = serializers.ChoiceField(PairRule.Kind.choices)
    players = serializers.ListField(
        child=serializers.UUIDField(), min_length=1, max_length=2, help_text="One alone for a forced bye."
    )
    round = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=100, help_text="With none, every round."
    )


class PlanSerializer(serializers.Serializer[Any]):
    rounds = RoundPlanSerializer(many=True)
    rules = PairingRulesSerializer()
    pair_rules = PairRuleSerializer(many=True)
    unkept = serializers.ListField(child=serializers.CharField(), help_text="Rules and settings that will not hold.")


class ByHandSerializer(serializers.Serializer[Any]):
    pairs = serializers.ListField(
        child=serializers.ListField(child=serializers.UUIDField(), min_length=1, max_length=2)
    )


class RelaxSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField(required=False, help_text="Refuse if the draft is no longer this one.")


class ReasonSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    why = serializers.CharField()


class ReviewSerializer(serializers.Serializer[Any]):
    source_round = serializers.IntegerField(help_text="Whose standings it was paired from; 0 for the seeding.")
    repeats = serializers.IntegerField()
    uneven_games = serializers.IntegerField()
    widest_gap = serializers.FloatField(help_text="In wins.")
    unbalanced = serializers.IntegerField(help_text="Players whose firsts and seconds will be two or more apart.")
    notices = serializers.ListField(child=serializers.CharField())
    unmet = serializers.ListField(child=serializers.CharField(), help_text="Limits that these pairs break.")
    relaxed = serializers.BooleanField()
    tables = ReasonSerializer(many=True)


class PrizePlaceSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    low = serializers.IntegerField(allow_null=True, help_text="A class prize's lowest rating.")
    high = serializers.IntegerField(allow_null=True)


class ChanceSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField()
    name = serializers.CharField()
    chances = serializers.ListField(child=serializers.FloatField(), help_text="One for each of `places`.")


class ChancesSerializer(serializers.Serializer[Any]):
    after_round = serializers.IntegerField()
    runs = serializers.IntegerField()
    places = PrizePlaceSerializer(many=True)
    players = ChanceSerializer(many=True)


def require_directs(request: Request, division: Division) -> Division:
    """Who is kept apart from whom is for directors alone."""
    if not is_director(request.user, division.tournament.club):
        raise Http404
    return division


def plan_answer(division: Division, status: int = 200) -> Response:
    division.refresh_from_db()
    rules = division.pair_rules.values_list("pk", "kind", "round", "one__player", "other__player")
    told = [
        {"id": pk, "rule": kind, "round": number, "players": list(filter(None, who))}
        for pk, kind, number, *who in rules
    ]
    plan = {"rounds": planned_rounds(division), "rules": division, "pair_rules": told, "unkept": unkept(division)}
    return Response(PlanSerializer(plan).data, status)


def entrants_for(division: Division, pairs: list[list[UUID]]) -> list[tuple[Entrant, Entrant | None]]:
    known = {
        entrant.player_id: entrant for entrant in division.entrants.filter(is_withdrawn=False).select_related("player")
    }
    if strangers := [player for pair in pairs for player in pair if player not in known]:
        raise BadInput("unknown_player", _("%(name)s is not playing in this division.") % {"name": strangers[0]})
    return [(known[one], known[other[0]] if other else None) for one, *other in pairs]


def review_answer(round_: Round) -> Response:
    round_.refresh_from_db()
    found = review(round_) if round_.state != Round.State.PLANNED else None
    if found is None:
        raise Conflict("not_paired", _("Round %(round)d has not been paired.") % {"round": round_.number})
    pairings = round_.pairings.select_related("first__player", "second__player")
    facts = {
        "source_round": found.source,
        "repeats": found.summary.repeats,
        "uneven_games": found.summary.uneven_games,
        "widest_gap": found.summary.widest_gap / 2,
        "unbalanced": found.summary.unbalanced,
        "notices": found.notices,
        "unmet": found.unmet,
        "relaxed": found.is_relaxed,
        "tables": [{"table": pairing.table, "why": reasons.why(pairing)} for pairing in pairings],
    }
    return Response(ReviewSerializer(facts).data)


class PlanView(APIView):
    @extend_schema(responses=PlanSerializer)
    def get(self, request: Request, division_id: UUID) -> Response:
        """How each round is to be paired. For directors."""
        return plan_answer(require_directs(request, division_for(request, division_id)))

    @extend_schema(request=PairingRulesSerializer, responses=PlanSerializer)
    def patch(self, request: Request, division_id: UUID) -> Response:
        """Change the division's pairing rules."""
        division = division_for(request, division_id)
        change_pairing_rules(actor=actor_of(request), division=division, **body_of(request, PairingRulesSerializer))
        return plan_answer(division)


class ProposeView(APIView):
    @extend_schema(request=None, responses=PlanSerializer)
    def post(self, request: Request, division_id: UUID) -> Response:
        """Take the plan that is proposed for the field and the number of rounds."""
        division = division_for(request, division_id)
        adopt_proposal(actor=actor_of(request), division=division)
        return plan_answer(division)


class PlanRoundsView(APIView):
    @extend_schema(request=RoundPlanSerializer, responses={201: PlanSerializer})
    def post(self, request: Request, division_id: UUID) -> Response:
        """Add a round at the end, paired like the last unless told otherwise."""
        division = division_for(request, division_id)
        add_round(actor=actor_of(request), division=division, **body_of(request, RoundPlanSerializer))
        return plan_answer(division, 201)


class PlanRoundView(APIView):
    @extend_schema(request=RoundPlanSerializer, responses=PlanSerializer)
    def patch(self, request: Request, division_id: UUID, number: int) -> Response:
        """Change how an unstarted round is paired. If it was published, it goes back to a draft."""
        round_ = round_for(request, division_id, number)
        change_unstarted_round(actor=actor_of(request), round_=round_, **body_of(request, RoundPlanSerializer))
        return plan_answer(round_.division)

    @extend_schema(responses={200: PlanSerializer})
    def delete(self, request: Request, division_id: UUID, number: int) -> Response:
        """Drop the last round."""
        division = round_for(request, division_id, number).division
        drop_round(actor=actor_of(request), division=division, number=number)
        return plan_answer(division)


class PairRulesView(APIView):
    @extend_schema(request=PairRuleSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, division_id: UUID) -> Response:
        """Force a pair or a bye, or keep two players apart."""
        division = require_directs(request, division_for(request, division_id))
        body = body_of(request, PairRuleSerializer)
        [(one, other)] = entrants_for(division, [body["players"]])
        rule = add_pair_rule(
            actor=actor_of(request), division=division, kind=body["rule"], one=one, other=other, round=body["round"]
        )
        return created(rule.pk)


class PairRuleView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, rule_id: int) -> Response:
        """Remove a rule about two players."""
        rule = get_object_or_404(PairRule, pk=rule_id, division__tournament__in=tournaments_for(request))
        remove_pair_rule(actor=actor_of(request), rule=rule)
        return Response(status=204)


class ByHandView(APIView):
    @extend_schema(request=ByHandSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, division_id: UUID, number: int) -> Response:
        """Make a draft with these pairs and byes. The rest are paired by the round's method."""
        round_ = round_for(request, division_id, number)
        pairs = entrants_for(round_.division, body_of(request, ByHandSerializer)["pairs"])
        return queued(pair_by_hand(actor=actor_of(request), round_=round_, pairs=pairs))


class LaggedView(APIView):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, division_id: UUID, number: int) -> Response:
        """Make a draft from the latest standings that are complete, setting the round's lag to suit."""
        return queued(pair_lagged(actor=actor_of(request), round_=round_for(request, division_id, number)))


class ReviewView(APIView):
    @extend_schema(responses=ReviewSerializer)
    def get(self, request: Request, division_id: UUID, number: int) -> Response:
        """Why each table was paired, and how the round measures up. For directors."""
        round_ = round_for(request, division_id, number)
        require_directs(request, round_.division)
        return review_answer(round_)


class RelaxView(APIView):
    @extend_schema(request=RelaxSerializer, responses=ReviewSerializer)
    def post(self, request: Request, division_id: UUID, number: int) -> Response:
        """Allow this draft although it breaks a limit, so that it can be published."""
        round_ = round_for(request, division_id, number)
        relax_limits(
            actor=actor_of(request), round_=round_, seen_revision=body_of(request, RelaxSerializer).get("revision")
        )
        return review_answer(round_)


class ChancesView(APIView):
    @extend_schema(responses=ChancesSerializer)
    def get(self, request: Request, division_id: UUID) -> Response:
        """Each player's chance of each prize place, if the director shows them."""
        division = division_for(request, division_id)
        found = chances(division, as_director=is_director(request.user, division.tournament.club))
        if found is None:
            raise Http404
        facts = {
            "after_round": found.forecast.after_round,
            "runs": found.forecast.runs,
            "places": [{"place": place, "low": low, "high": high} for place, low, high in found.forecast.places],
            "players": [
                {"player": entrant.player_id, "name": entrant.player.name, "chances": row}
                for entrant, row in found.rows
            ],
        }
        return Response(ChancesSerializer(facts).data)

    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, division_id: UUID) -> Response:
        """Work the chances out again. That also happens whenever a round closes."""
        return queued(request_chances(actor=actor_of(request), division=division_for(request, division_id)))
