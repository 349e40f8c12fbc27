"""The Plan page, and the buttons beside a draft."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import actor_of
from jobs.services import wait_briefly
from pairing.methods import METHODS
from tournaments.models import Division, PairRule, Round, Trait
from tournaments.planning.forms import ByHandForm, PairingRulesForm, PairRuleForm, RoundForm
from tournaments.planning.queries.broken_rules import unkept
from tournaments.planning.queries.plans import is_following, numbered, planned_rounds, short_brackets, stretches
from tournaments.planning.services.drafts import pair_lagged, relax_limits
from tournaments.planning.services.pair_rules import add_pair_rule, pair_by_hand, remove_pair_rule
from tournaments.planning.services.plan import add_round, adopt_proposal, change_pairing_rules, drop_round
from tournaments.planning.services.replanning import change_unstarted_round
from tournaments.scope import directed_tournament, event_page, require_offered
from web.forms import refusals_as_messages, refusals_on
from web.numbers import number_in

LAG_FROM = 50  # Players, from which waiting for the slowest game costs enough to offer a lag.


def directed_division(request: HttpRequest, tournament_id: UUID, position: int) -> Division:
    return get_object_or_404(
        require_offered(directed_tournament(request, tournament_id), Trait.ROUNDS).divisions, position=position
    )


def directed_round(request: HttpRequest, tournament_id: UUID, position: int, number: int) -> Round:
    rounds = planned_rounds(directed_division(request, tournament_id, position))
    if not 1 <= number <= len(rounds):
        raise Http404
    return rounds[number - 1]


def show(request: HttpRequest, template: str, division: Division, **context: object) -> HttpResponse:
    return event_page(request, division.tournament, f"planning/admin/{template}", division=division, **context)


def to_plan(division: Division) -> HttpResponse:
    if division.position:
        return redirect("admin:division-plan", division.tournament_id, division.position)
    return redirect("admin:plan", division.tournament_id)


def plan(request: HttpRequest, tournament_id: UUID, position: int = 0) -> HttpResponse:
    division, actor, do = directed_division(request, tournament_id, position), actor_of(request), request.POST.get("do")
    rules_form = PairingRulesForm(request.POST if do == "rules" else None, division)
    rule_form = PairRuleForm(request.POST if do == "rule" else None, division)
    if rules_form.is_valid():
        with refusals_on(rules_form):
            change_pairing_rules(actor=actor, division=division, **rules_form.cleaned_data)
            messages.success(request, _("Saved."))
            return to_plan(division)
    elif rule_form.is_valid():
        with refusals_on(rule_form):
            add_pair_rule(actor=actor, division=division, **rule_form.cleaned_data)
            return to_plan(division)
    elif do and do not in ("rules", "rule"):
        with refusals_as_messages(request), transaction.atomic():
            press(request, division, do)
        return redirect("admin:control", tournament_id) if "from_control" in request.POST else to_plan(division)
    rounds, size = planned_rounds(division), division.entrants.filter(is_withdrawn=False).count()
    return show(
        request,
        "plan",
        division,
        divisions=list(division.tournament.divisions.all()),
        rounds=[(round_, round_.traits.settings) for round_ in rounds],
        last=rounds[-1],
        stretches=stretches(rounds),
        short_brackets=short_brackets(rounds, size),
        unkept=unkept(division),
        size=size,
        offers_lag=size >= LAG_FROM,
        is_following=is_following(division, rounds),
        has_begun=rounds[0].is_published,
        pair_rules=division.pair_rules.select_related("one__player", "other__player"),
        rules_form=rules_form,
        rule_form=rule_form,
    )


def press(request: HttpRequest, division: Division, button: str) -> None:
    actor, seen = actor_of(request), number_in(request.POST.get("last"))
    everywhere = division.tournament.divisions.all() if "everywhere" in request.POST else [division]
    match button:
        case "add":  # Not where a round has been added since the page was opened, so a double click adds one.
            for target in everywhere:
                if target.rounds.count() == seen:
                    add_round(actor=actor, division=target)
        case "drop":
            for target in everywhere:
                if target.rounds.count() == seen:
                    drop_round(actor=actor, division=target, number=seen)
        case "propose":
            adopt_proposal(actor=actor, division=division)
        case "free":
            for rule in division.pair_rules.filter(pk=number_in(request.POST.get("rule")) or 0):
                remove_pair_rule(actor=actor, rule=rule)


def plan_round(request: HttpRequest, tournament_id: UUID, position: int, number: int) -> HttpResponse:
    round_ = directed_round(request, tournament_id, position, number)
    division = round_.division
    form = RoundForm(request.POST or None, round_, division.rounds.count())
    if form.is_valid():
        settings = dict(form.cleaned_data)
        with refusals_on(form), transaction.atomic():
            for planned in division.rounds.filter(number__range=(number, settings.pop("through"))):
                change_unstarted_round(actor=actor_of(request), round_=planned, **settings)
            return to_plan(division)
    used_by = {
        name: " ".join(key for key, method in METHODS.items() if name in method.settings) for name in form.fields
    }
    return show(
        request,
        "round",
        division,
        round=round_,
        form=form,
        methods=[(name, _(method.title), _(method.meaning)) for name, method in METHODS.items()],
        settings=[(form[name], methods) for name, methods in used_by.items() if methods],
    )


def by_hand(request: HttpRequest, tournament_id: UUID, position: int, number: int) -> HttpResponse:
    round_ = directed_round(request, tournament_id, position, number)
    players = numbered(round_.division)
    numbers: dict[int | None, str] = {entrant.pk: str(number) for number, entrant in players.items()}
    forced = round_.division.pair_rules.filter(kind=PairRule.Kind.FORCED, round=number).values_list("one", "other")
    lines = [
        " ".join(numbers[entrant] for entrant in pair if entrant)
        for pair in forced
        if set(pair) - {None} <= numbers.keys()
    ]
    form = ByHandForm(request.POST or None, players, "\n".join(lines))
    if form.is_valid():
        with refusals_on(form):
            wait_briefly(pair_by_hand(actor=actor_of(request), round_=round_, pairs=form.cleaned_data["pairs"]))
            return redirect("admin:control", tournament_id)
    return show(request, "by_hand", round_.division, round=round_, form=form, players=list(players.items()))


@require_POST
def draft_step(request: HttpRequest, tournament_id: UUID, position: int, number: int) -> HttpResponse:
    round_, actor = directed_round(request, tournament_id, position, number), actor_of(request)
    with refusals_as_messages(request):
        match request.POST.get("do"):
            case "relax":
                relax_limits(actor=actor, round_=round_, seen_revision=number_in(request.POST.get("revision")) or 0)
            case "ahead":
                wait_briefly(pair_lagged(actor=actor, round_=round_))
    return redirect("admin:control", tournament_id)
