"""An association's public pages."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.privacy.masking import share_masks
from nights.queries.records import best_of, in_games_for_two
from ratings.queries import lists
from ratings.queries.associations import associations, clubs_in, shared_by
from ratings.queries.waiting import held_among
from series.associations import queries
from series.models import Series
from web.addresses import site_address
from web.downloads import Cell, table_download

TOP, LISTED = 10, 12


@require_safe
def association_page(request: HttpRequest, slug: str) -> HttpResponse:
    association = get_object_or_404(queries.visible_associations(request.user), slug=slug)
    share_masks(clubs := list(clubs_in(association).filter(is_public=True)))
    shown, results = lists.shown_to(request.user, None), list(queries.recent_results(clubs))
    context = {
        "club": association,
        "clubs": clubs,
        "coming": queries.coming_up(association, clubs),
        "results": results,
        "held": set(held_among(event.subject for event, _winners in results).values_list("subject", flat=True)),
        "pools": [(pool, lists.ranked(lists.rows_today(pool, shown, TOP))) for pool in shared_by(association)],
        "published": queries.published_lists(request.user).filter(pool__club=association),
        "records": best_of(
            in_games_for_two().filter(game__club__in=clubs).exclude(game__period_game__period__hold__gt="")
        ),
        "all_series": Series.objects.filter(club__in=[association, *clubs])[:LISTED],
        "leagues": queries.leagues_of([association, *clubs], request.user)[:LISTED],
    }
    return render(request, "series/association.html", context)


@require_safe
def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    association = get_object_or_404(associations().filter(is_public=True), slug=slug)
    from tournaments.setup.queries.calendar import calendar_of  # Its library is slow to import.

    feed = calendar_of(association.name, clubs_in(association).filter(is_public=True), site_address(request))
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")


@require_safe
def published_list(request: HttpRequest, published_id: int) -> HttpResponse:
    published = get_object_or_404(queries.published_lists(request.user), pk=published_id)
    rows, club = queries.published_rows(published, request.user), published.pool.club
    if kind := request.GET.get("download"):
        table: list[list[Cell]] = [[_("Rank"), _("Player"), _("Rating"), _("Change"), _("Games")]]
        table += [[row.rank, row.name, row.rating, row.change, row.games] for row in rows]
        if any(row.stands_twice for row in rows):
            twice = _("Listed twice: two records have since been found to be one player.")
            for line, note in zip(table, [_("Note"), *(twice * row.stands_twice for row in rows)], strict=True):
                line.append(note)
        return table_download(f"{club.slug}-list-{published.dated}", table, kind)
    context = {"club": club, "published": published, "page": Paginator(rows, 200).get_page(request.GET.get("page"))}
    return render(request, "series/published_list.html", context)
