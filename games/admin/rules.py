"""A club's rule sets and word lists."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import actor_of, directed_club
from clubs.models import Club
from games.forms.rules import RulesForm, WordListForm
from games.models import RuleSet
from games.queries.drawing import PREMIUM_STYLES, drawn_board, premium_labels
from games.queries.rules import rule_choices
from games.rule_descriptions import PRESET_NAMES, TILE_SET_NAMES
from games.rules.options import Rules
from games.rules.presets import PRESETS
from games.services import words
from games.services.rule_sets import choose_game, delete_rule_set, save_rule_set
from jobs.models import Job
from text.limits import LARGEST_UPLOAD
from web.forms import refusals_as_messages, refusals_on
from web.questions import YES, Question


def rules_and_words(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    if "game" in request.POST:
        with refusals_as_messages(request):
            choose_game(actor=actor_of(request), club=club, game=request.POST["game"])
            messages.success(request, _("The settings are saved."))
        return redirect(request.path)
    form = WordListForm(request.POST, request.FILES) if request.method == "POST" else WordListForm()
    if form.is_valid():
        with refusals_on(form):
            file, tile_set = form.cleaned_data["file"], form.cleaned_data["tile_set"]
            name, data = form.cleaned_data["name"] or file.name.partition(".")[0], file.read(LARGEST_UPLOAD + 1)
            kept, dropped = words.upload_list(
                actor=actor_of(request), club=club, name=name, tile_set=tile_set, data=data
            )
            told = _("Words kept: %(kept)d. Left out: %(dropped)d.")
            messages.success(request, told % {"kept": kept.size, "dropped": dropped})
            return redirect(request.path)
    lists = list(club.word_lists.defer("packed"))
    in_use = {word_list.tile_set: word_list for word_list in reversed(lists)}
    context = {
        "club": club,
        "form": form,
        "presets": PRESET_NAMES,
        "games": rule_choices(club),
        "lists": [
            (word_list, TILE_SET_NAMES[word_list.tile_set], in_use[word_list.tile_set] is word_list)
            for word_list in lists
        ],
        "job": Job.objects.filter(subject=f"words:{club.pk}").last(),
    }
    return render(request, "games/admin/rules.html", context)


@require_POST
def fetch_words(request: HttpRequest, slug: str) -> HttpResponse:
    words.request_wordnik(actor=actor_of(request), club=directed_club(request, slug))
    return redirect("admin:rule-sets", slug)


@require_POST
def change_list(request: HttpRequest, slug: str, list_id: int) -> HttpResponse:
    chosen = get_object_or_404(directed_club(request, slug).word_lists.defer("packed"), pk=list_id)
    back = reverse("admin:rule-sets", args=[slug])
    try:
        with refusals_as_messages(request):
            if "delete" in request.POST:
                words.delete_list(actor=actor_of(request), words=chosen, asks=request.POST.get("answer") != YES)
            else:
                words.choose_list(actor=actor_of(request), words=chosen)
    except Question as question:
        question.back = back
        raise
    return redirect(back)


def copy_rules(request: HttpRequest, slug: str, preset: str) -> HttpResponse:
    if preset not in PRESETS:
        raise Http404
    return edit(request, directed_club(request, slug), PRESETS[preset], None)


def change_rules(request: HttpRequest, slug: str, rule_set_id: int) -> HttpResponse:
    rule_set = get_object_or_404(directed_club(request, slug).rule_sets, pk=rule_set_id)
    if "delete" in request.POST:
        delete_rule_set(actor=actor_of(request), rule_set=rule_set, asks=request.POST.get("answer") != YES)
        return redirect("admin:rule-sets", slug)
    return edit(request, rule_set.club, Rules.from_data(rule_set.data), rule_set)


def edit(request: HttpRequest, club: Club, rules: Rules, rule_set: RuleSet | None) -> HttpResponse:
    form = RulesForm(request.POST or None, club, rules)
    if form.is_valid():
        with refusals_on(form):
            save_rule_set(actor=actor_of(request), club=club, data=form.rules_data(), rule_set=rule_set)
            return redirect("admin:rule-sets", club.slug)
    names = {"T": _("Word"), "D": _("Word"), "t": _("Letter"), "d": _("Letter"), "+": "", ".": _("Plain")}
    brushes = [(mark, PREMIUM_STYLES[mark], label, names[mark]) for mark, label in premium_labels(rules).items()]
    context = {"club": club, "form": form, "rules": rules, "rule_set": rule_set, "brushes": brushes}
    return render(request, "games/admin/rule_set.html", context | drawn_board(rules))
