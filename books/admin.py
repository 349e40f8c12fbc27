"""The director's page for turning imported tournaments into nights."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from books.queries.imported_events import turnable_by_name
from books.services.turning import subject_of_turning, turn_into_nights
from clubs.access import actor_of, directed_club
from jobs.models import Job
from jobs.services import wait_briefly
from web.forms import refusals_as_messages


def into_nights(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    job = Job.objects.filter(subject=subject_of_turning(club)).order_by("created_at").last()
    groups = turnable_by_name(club)  # After the job, which may just have ended.
    if request.method == "POST":
        ticked = [group for group in groups if str(group.events[0].pk) in request.POST.getlist("group")]
        is_done_already = "group" in request.POST and not ticked
        if not is_done_already and (job is None or job.is_over):
            with refusals_as_messages(request):
                chosen = [event.pk for group in ticked for event in group.events]
                wait_briefly(turn_into_nights(actor=actor_of(request), club=club, tournaments=chosen))
        return redirect(request.path)
    asked = set(job.payload["tournaments"]) if job and job.is_over else set()
    stayed = [event for group in groups for event in group.events if str(event.pk) in asked]
    return render(request, "books/into_nights.html", {"club": club, "job": job, "groups": groups, "stayed": stayed})
