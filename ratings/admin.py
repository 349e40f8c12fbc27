"""The director's pages for rating pools."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clubs.access import actor_of, directed_club
from clubs.models import Player
from jobs.models import Job
from jobs.services import wait_briefly
from ratings.forms import AdjustForm, EnrolForm, InviteForm, PoolForm
from ratings.models import Adjustment, Pool, Report
from ratings.queries import lists
from ratings.queries.joining import waiting_history_of
from ratings.queries.national import latest_lists
from ratings.services import pools
from ratings.services.approval import send_again
from ratings.services.comparison import request_comparison
from ratings.services.reports import close_report
from ratings.services.seeds import adjust_rating
from ratings.services.staleness import main_pool
from web.forms import refusals_as_messages, refusals_on

GIVEN_SHOWN = 20
RATINGS_SHOWN = 100
FEW_GAMES = 1000  # Below this, luck decides which system looks best.


def club_ratings(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    pool = waiting_history_of(club) or main_pool(club)
    rows = lists.ranked(lists.rows_today(pool, lists.shown_for(request.user, club, pool), RATINGS_SHOWN))
    return render(request, "ratings/admin/ratings.html", {"club": club, "pool": pool, "rows": rows})


def club_pools(request: HttpRequest, slug: str) -> HttpResponse:
    club, actor = directed_club(request, slug), actor_of(request)
    main_pool(club)
    form = PoolForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect("admin:pool", slug, pools.create_pool(actor=actor, club=club, **form.cleaned_data).pk)
    uses = club.pool_uses.select_related("pool__club").order_by("-is_main", "pk")
    context = {"club": club, "uses": uses, "form": form, "national": latest_lists(club)}
    return render(request, "ratings/admin/pools.html", context)


@require_POST
def pool_use(request: HttpRequest, slug: str, pool_id: int) -> HttpResponse:
    club, actor = directed_club(request, slug), actor_of(request)
    pool = get_object_or_404(Pool, pk=pool_id, uses__club=club)
    with refusals_as_messages(request):
        if "leave" in request.POST:
            pools.leave_pool(actor=actor, club=club, pool=pool)
        else:
            pools.use_pool(actor=actor, club=club, pool=pool, as_main="main" in request.POST)
    return redirect("admin:pools", slug)


def one_pool(request: HttpRequest, slug: str, pool_id: int) -> HttpResponse:
    club, actor = directed_club(request, slug), actor_of(request)
    pool, asked = get_object_or_404(Pool.objects.of_club(club), pk=pool_id), request.POST.get("do", "")
    sent = {asked: request.POST}
    forms = {
        "settings": PoolForm(sent.get("settings"), initial=vars(pool)),
        "adjust": AdjustForm(sent.get("adjust"), club, pool),
        "invite": InviteForm(sent.get("invite")),
        "enrol": EnrolForm(sent.get("enrol"), club, pool, actor),
    }
    if asked == "compare":
        wait_briefly(request_comparison(actor=actor, club=club, pool=pool))
        return redirect(request.path)
    if asked == "remove":
        uses = pool.uses.exclude(club=club)
        if use := next((use for use in uses if str(use.pk) == request.POST.get("use")), None):
            with refusals_as_messages(request):
                pools.remove_club(actor=actor, pool=pool, club=use.club)
        return redirect(request.path)
    if asked in forms and (form := forms[asked]).is_valid():
        with refusals_on(form):
            job = None
            if asked == "settings":
                job = pools.change_pool(actor=actor, pool=pool, **form.cleaned_data)
            elif asked == "adjust":
                job = adjust_rating(actor=actor, club=club, pool=pool, **form.cleaned_data)
            elif asked == "invite":
                pools.invite_club(actor=actor, pool=pool, **form.cleaned_data)
            else:
                pools.enrol_from_pool(actor=actor, club=club, pool=pool, **form.cleaned_data)
            if job:
                wait_briefly(job)
            return redirect(request.path)
    latest = Job.objects.filter(kind__startswith="ratings.", payload__pool=pool.pk).last()
    seen = Player.objects.visible_to(actor).holds_its_player()
    adjustments = Adjustment.objects.filter(seen, period__pool=pool, period__is_withdrawn=False)
    context = {
        "club": club,
        "pool": pool,
        "forms": forms,
        "job": latest if latest and latest.state != Job.State.DONE else None,
        "sharing": pool.uses.exclude(club=club).select_related("club"),
        "adjustments": adjustments.select_related("player", "period").order_by("-pk")[:GIVEN_SHOWN],
        "seeds": pool.seeds.filter(seen).select_related("player").order_by("-pk")[:GIVEN_SHOWN],
        "few_games": FEW_GAMES,
    }
    return render(request, "ratings/admin/pool.html", context)


@require_POST
def report_closed(request: HttpRequest, slug: str, report_id: int) -> HttpResponse:
    if report := Report.objects.filter(game__club=directed_club(request, slug), pk=report_id).first():
        close_report(actor=actor_of(request), report=report)
    return redirect("admin:club", slug)


@require_POST
def sent_again(request: HttpRequest, slug: str) -> HttpResponse:
    club, back = directed_club(request, slug), request.POST.get("next", "")
    send_again(actor=actor_of(request), club=club, subject=request.POST.get("subject", ""))
    return redirect(back) if back.startswith("/admin/") else redirect("admin:club", slug)
