"""The owner's read-only pages."""

import pytest
from django.urls import reverse

from clubs.models import Club
from jobs.models import Job


@pytest.fixture
def pages(director, club):
    """The list and one row of each model, and then the pages that would change a row."""
    rows = [club, director, Job.objects.create(kind="any"), club.log.first()]
    reading, writing = [reverse("records:index"), reverse("records:app_list", args=["clubs"])], []
    for row in rows:
        name = f"records:{row._meta.app_label}_{row._meta.model_name}"
        reading += [reverse(f"{name}_changelist"), reverse(f"{name}_history", args=[row.pk])]
        reading.append(reverse(f"{name}_change", args=[row.pk]))
        writing += [reverse(f"{name}_add"), reading[-1], reverse(f"{name}_delete", args=[row.pk])]
    return reading, writing


def test_the_owner_reads_every_page_and_sees_no_password(pages, director, browse_as):
    answers = [browse_as(director).get(url) for url in pages[0]]
    assert {answer.status_code for answer in answers} == {200}
    assert not any(director.password[-12:] in answer.text for answer in answers)
    assert (
        f"{director.roles.get().club} was founded."
        in browse_as(director).get(reverse("records:clubs_auditentry_changelist")).text
    )


def test_not_even_the_owner_can_write(pages, director, browse_as):
    assert {browse_as(director).post(url, {"post": "yes", "name": "Other"}).status_code for url in pages[1]} == {403}
    assert Club.objects.get().name != "Other"


def test_nobody_else_gets_in(pages, other_director, public, browse_as):
    assert {browse_as(other_director).get(url, follow=True).status_code for url in pages[0]} == {403}
    assert {browse_as(public).get(url, follow=True).redirect_chain[-1][0] for url in pages[0]} == {"/admin/login/"}
