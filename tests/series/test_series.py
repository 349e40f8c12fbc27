from collections import defaultdict

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Player
from jobs.polling import run_queued
from ratings.models import Rating
from series.associations.services import merge_associates
from series.tallies.forms import SeriesForm
from series.tallies.queries import series_table
from series.tallies.services import create_series, include_event
from tests.events import Event
from tournaments.models import Tournament
from tournaments.repairs.attendance import withdraw

POINTS = [10, 6, 3]


def tally(api, weights, best):
    """From the events' own standings, with nothing of the series' code."""
    earned = defaultdict(list)
    for event, weight in weights.items():
        rows = api.get(f"/api/v1/divisions/{event.division.pk}/standings/").json()["results"]
        for row in rows:
            places = [at for at, other in enumerate(rows) if other["rank"] == row["rank"]]
            earned[row["player"]].append(weight * sum([*POINTS, 0][at] for at in places) / len(places))
    return {player: sum(sorted(points)[-best:]) for player, points in earned.items()}


@pytest.mark.slow
def test_a_year_of_three_clubs_equals_an_independent_tally(home, north, south, officer, api_as):
    api = api_as(home.director)
    weights = {
        north.hold(["Ada Quill", "B", "C", "D"], 330, rounds=2): 1,
        south.hold(["Ada Quil", "E", "F", "B"], 200, rounds=2, answers={"member:1": "new"}): 2,
        home.hold(["Ada Quill", "B", "E", "G"], 100): 1.5,
        south.hold(["B", "C", "F", "G"], 5): 1,
    }
    made = api.post("/api/v1/clubs/lantern/series/", {"name": "Grand Prix", "points": POINTS, "best": 2})
    path = f"/api/v1/series/{made.json()['id']}/"
    for event, weight in weights.items():
        assert api.post(f"{path}events/", {"tournament": event.tournament.pk, "weight": weight}).status_code == 201

    def checked_table():
        rows = {row["player"]: row["points"] for row in api.get(f"{path}standings/").json()["results"]}
        assert rows == pytest.approx(tally(api, weights, 2))
        return rows

    first, last = checked_table(), list(weights)[-1]
    last.report(1, reason="Slip", **dict(zip(last.games(1)[0], (300, 500), strict=True)))
    corrected = checked_table()
    keep, drop = (Player.objects.get(name=name).pk for name in ("Ada Quill", "Ada Quil"))
    merge_associates(**officer, keep=keep, drop=drop)
    run_queued()
    assert first != corrected
    assert checked_table()[str(keep)] == 32
    assert Rating.objects.get(player__name="B").games == 6


def test_divisions_are_weighted_and_ties_share_the_last_qualifying_place(home, client):
    event = home.hold(list("ABCDEFGH"), divisions=2)
    series = create_series(**home.by, name="Cup", points=POINTS, qualifiers=1)
    second = str(event.tournament.divisions.last().pk)
    include_event(actor=home.director, series=series, tournament=event.tournament.pk, division_weights={second: 0.5})
    rows = client.get(f"/api/v1/series/{series.pk}/standings/").json()["results"]
    assert [(row["rank"], row["points"], row["qualifies"]) for row in rows[:3]] == [(1, 8, True)] * 2 + [(3, 4, False)]


def test_an_event_that_is_made_private_leaves_the_table(home, north, client):
    series, event = create_series(**home.by, name="Cup", points=POINTS), north.hold(["A", "B"], name="Inner Circle")
    include_event(actor=home.director, series=series, tournament=event.tournament.pk)
    assert "Inner Circle" in client.get(series.get_absolute_url()).text
    Tournament.objects.update(is_public=False)
    assert "Inner Circle" not in client.get(series.get_absolute_url()).text


def test_more_events_make_no_more_queries(home, north, client):
    series, counts = create_series(**home.by, name="Cup", points=POINTS), []
    for more in (1, 3):
        for _event in range(more):
            include_event(actor=home.director, series=series, tournament=north.hold(["A", "B"]).tournament.pk)
        with CaptureQueriesContext(connection) as queries:
            for path in (series.get_absolute_url(), "/associations/lantern/"):
                assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0]


@pytest.mark.parametrize(("typed", "read"), [("10,8,6", [10, 8, 6]), ("10, 7.5", [10, 7.5]), ("10 7,5", [10, 7.5])])
def test_points_are_read_as_people_type_them(typed, read):
    form = SeriesForm({"name": "Cup", "points": typed, "qualifiers": 0, "fewest_events": 0})
    assert (form.is_valid(), form.cleaned_data["points"]) == (True, read)


def test_a_comma_cannot_both_part_places_and_be_a_decimal_point():
    form = SeriesForm({"name": "Cup", "points": "25, 18,15, 12", "qualifiers": 0, "fewest_events": 0})
    assert form.errors == {"points": ["18,15 is not a number of points."]}


@pytest.mark.parametrize("forfeits", [False, True])
def test_someone_who_never_played_holds_no_place(home, forfeits):
    event = Event(home.director, home.club, 4, rounds=1)
    for name in "" if forfeits else "BD":
        withdraw(**event.by, entrant=event.entrant(name))
    event.open(1)
    for name in "BD" if forfeits else "":
        withdraw(**event.by, entrant=event.entrant(name))
    event.report(1, A=500, C=300)
    event.finish()
    series = create_series(**home.by, name="Cup", points=POINTS)
    include_event(actor=home.director, series=series, tournament=event.tournament.pk)
    assert [(row.name, row.points) for row in series_table(series, series.events.all())] == [("A", 10), ("C", 6)]
