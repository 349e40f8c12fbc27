"""Pages and files that show one player twice, or a score that does not count, say so."""

import csv
import io
import re

from clubs.services.accounts import appoint_director
from clubs.services.merging import merge_players
from clubs.services.visitors import enrol
from jobs.polling import run_queued
from ratings.services.publishing import publish_list
from series.tallies.services import create_series, include_event
from tests.series.conftest import Branch


def rows_of(download):
    return list(csv.reader(io.StringIO(download.getvalue().decode("utf-8-sig"))))


def test_two_clubs_ratings_of_one_player_are_named_for_their_clubs(home, client):
    ada = home.hold(["Ada Quill", "Ben Marrow"]).entrant("Ada Quill").player
    harbour = Branch(*appoint_director(username="harbour", password=None, slug="harbour", club_name="Harbour"))
    enrol(None, harbour.club, [ada.pk])
    harbour.hold(["Ada Quill", "Cleo Tansy"])
    tabs = re.findall(r">\s*(Club rating[^<\d]*) \d", client.get(ada.get_absolute_url()).text)
    assert sorted(tabs) == ["Club rating, Harbour", "Club rating, Lantern"]


def test_a_published_list_notes_two_who_have_been_merged_since(north, officer, club, client):
    keep = north.hold(["Ada Quill", "Ben Marrow"]).entrant("Ada Quill").player
    drop = north.hold(["Ada Wren", "Ben Marrow"]).entrant("Ada Wren").player
    page = publish_list(**officer, dated=club.today()).get_absolute_url()
    merge_players(**north.by, keep=keep, drop=drop)
    run_queued()
    assert client.get(page).text.count("Listed twice") == 2
    assert [row[1] for row in rows_of(client.get(f"{page}?download=csv")) if "Listed twice" in row[-1]] == [
        "Ada Quill"
    ] * 2


def test_a_series_download_names_the_events_that_were_dropped(home, client):
    series = create_series(**home.by, name="Grand Prix", points=[10, 5], best=1)
    for name, players in (("Spring", ["B", "C"]), ("Autumn", ["A", "B"])):
        include_event(actor=home.director, series=series, tournament=home.hold(players, name=name).tournament.pk)
    rows = rows_of(client.get(f"{series.get_absolute_url()}?download=csv"))
    assert {row[1]: row[-1] for row in rows} == {"Player": "Not counted", "A": "", "B": "Autumn", "C": ""}
