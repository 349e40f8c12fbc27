from datetime import date, timedelta

import pytest
from django.urls import reverse

from tournaments.files.forms import ConfirmForm
from tournaments.files.queries import previews
from web.refusals import BadInput

HEADING = "Player 1,Score 1,Player 2,Score 2"
FILES = {
    "Spring Open.csv": f"{HEADING}\nAda Quill,412,Ben Rook,377\n",
    "Winter Cup.csv": f"{HEADING}\nAda Quill,350,Ben Rook,401\n",
    "Summer Cup.csv": f"Date,{HEADING}\n2024-07-20,Ada Quill,366,Ben Rook,388\n",
}


def test_the_page_asks_for_the_date_of_each_event_that_has_none(importer, browse_as):
    batch, browser = importer.read(FILES), browse_as(importer.director)
    path = reverse("admin:import", args=[importer.club.slug, batch.pk])
    page = browser.get(path).text
    assert "Date of Spring Open" in page
    assert "Date of Winter Cup" in page
    assert 'name="dated"' not in page
    boxes = {field.label: field.name for field in ConfirmForm(None, batch.preview)}
    form = {"confirm": "", "is_rated": "on", boxes["Date of Spring Open"]: "2024-04-18"}
    browser.post(path, form)
    assert importer.settled(batch).stage == "preview"
    browser.post(path, form | {boxes["Date of Winter Cup"]: "2023-12-12"})
    assert importer.settled(batch).stage == "done"
    assert dict(importer.club.tournaments.values_list("name", "starts_on")) == {
        "Spring Open": date(2024, 4, 18),
        "Winter Cup": date(2023, 12, 12),
        "Summer Cup": date(2024, 7, 20),
    }


@pytest.mark.parametrize(("days_ahead", "code"), [(None, "date_missing"), (30, "date_ahead")])
def test_one_missing_or_future_date_among_several_is_refused(importer, days_ahead, code):
    batch, today = importer.read(FILES), importer.club.today()
    first, second = batch.preview["undated_events"]
    dates = {first: today} | ({second: today + timedelta(days_ahead)} if days_ahead else {})
    with pytest.raises(BadInput) as refusal:
        importer.confirm(batch, dated=None, dates=dates)
    assert refusal.value.code == code


def test_events_past_those_that_are_shown_share_a_date(importer, monkeypatch):
    monkeypatch.setattr(previews, "MOST_SHOWN", 1)
    batch = importer.read(FILES)
    assert ConfirmForm(None, batch.preview)["dated"].label == "Date of the other events"
    importer.confirm(
        batch, dated=date(2024, 1, 6), dates=dict.fromkeys(batch.preview["undated_events"], date(2024, 2, 3))
    )
    assert [day.month for day in sorted(importer.club.tournaments.values_list("starts_on", flat=True))] == [1, 2, 7]
