import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Player
from clubs.services.players import choose_privacy
from jobs.polling import run_queued
from ratings.models import Rating, RatingChange, Report
from ratings.services.periods import rate_periods
from ratings.services.pools import change_pool
from ratings.systems.catalogue import SYSTEMS


@pytest.fixture
def get(api_as, public):
    return lambda route: api_as(public).get(f"/api/v1/{route}").json()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_shares_add_up_and_the_games_hold_most_of_them(season, director, get, system):
    change_pool(actor=director, pool=season.pool, name="", system=system)
    run_queued()
    by_games = rest = 0
    for change in RatingChange.objects.filter(played_on=season.day(5), before__isnull=False):
        why = get(f"players/{change.player_id}/changes/{change.period_id}/")
        assert len(why["games"]) == change.games
        assert sum(game["share"] for game in why["games"]) + why["rest"] == pytest.approx(change.change)
        by_games, rest = by_games + sum(abs(game["share"]) for game in why["games"]), rest + abs(why["rest"])
    assert by_games > 2 * rest


def test_a_profile_has_the_career_the_placing_and_the_rivals(event, get, client):
    open_ = event(3, rounds=3, pairing="round_robin")
    open_.play(1, 2, 3)
    b, c = (open_.entrant(name).player for name in "BC")
    during = client.get(b.get_absolute_url()).context["estimate"]
    open_.finish()
    profile = get(f"players/{b.pk}/profile/")
    [line] = profile["events"]
    assert (line["place"], line["out_of"], line["half_wins"], line["spread"], profile["byes"]) == (2, 3, 4, 50, 1)
    assert (line["rated"]["before"], line["rated"]["after"]) == during
    assert [profile["career"][name] for name in ("wins", "losses", "ties", "average_for")] == [1, 1, 0, 375]
    assert {best["kind"]: best["figure"] for best in profile["bests"]}["widest_win"] == 50
    assert profile["rank"] == 2
    there, back = get(f"players/{b.pk}/against/{c.pk}/"), get(f"players/{c.pk}/against/{b.pk}/")
    assert (there["record"]["wins"], back["record"]["losses"]) == (1, 1)
    assert 0.5 < there["chance"] == pytest.approx(1 - back["chance"])
    assert len(get(f"players/{b.pk}/against/")["results"]) == 2
    open_.report(next(n for n in (1, 2, 3) if open_.games(n) == ["BC"]), B=300, C=500, reason="Swapped")
    assert get(f"players/{b.pk}/profile/")["events"][0]["place"] == 3


def test_the_list_as_of_a_date_is_the_list_that_stood_then(season, club, get, client):
    then = get("clubs/lantern/ratings/")["results"]
    rate_periods(club=club, events=[season.week(9)])
    run_queued()
    assert get("clubs/lantern/ratings/")["results"] != then
    assert get(f"clubs/lantern/ratings/?as_of={season.day(8)}")["results"] == then
    assert get("clubs/lantern/ratings/?as_of=0001-01-01")["results"] == []
    assert get("clubs/lantern/ratings/?as_of=2030-01-01&active=true")["results"] == []
    new = get("clubs/lantern/ratings/?as_of=2024-06-01&active=true&provisional=true")["results"]
    [settled] = get("clubs/lantern/ratings/?provisional=false")["results"]
    assert len(new) == 7
    assert max(row["games"] for row in new) < 20 <= settled["games"]
    assert "as_of" in get("clubs/lantern/ratings/?as_of=soon")["detail"]
    top = get("clubs/lantern/ratings/movers/?as_of=2024-06-01")["up"][0]
    assert top["change"] == sum(
        rating_change.change or 0 for rating_change in RatingChange.objects.filter(player=top["player"])
    )
    lines = client.get(f"/clubs/lantern/ratings/?download=csv&as_of={season.day(8)}").text.splitlines()
    assert lines[1].startswith(f"1,{then[0]['name']},{then[0]['rating']},")


@pytest.mark.parametrize(("privacy", "secret"), [("short", "quillfeather"), ("hidden", "adalind")])
def test_a_hidden_name_is_on_no_public_page(event, director, club, client, browse_as, privacy, secret):
    open_ = event(players="Adalind Quillfeather 1600\nBen Marrow 1500", rounds=1)
    open_.play(1)
    open_.finish()
    ada, ben = Player.objects.get(name__startswith="Ada"), Player.objects.get(name__startswith="Ben")
    choose_privacy(actor=director, club=club, player=ada, privacy=privacy)
    ada.refresh_from_db()
    period = RatingChange.objects.first().period_id
    routes = [f"players/{ada.pk}/", f"players/{ben.pk}/against/", f"players/{ben.pk}/against/{ada.pk}/"]
    routes += [f"players/{ben.pk}/changes/{period}/", "clubs/lantern/ratings/"]
    pages = [f"{root}{route}" for root in ("/", "/api/v1/") for route in routes]
    pages += ["/clubs/lantern/ratings/?download=csv", club.get_absolute_url(), open_.tournament.get_absolute_url()]
    for url in [*pages, f"/api/v1/divisions/{open_.division.pk}/standings/"]:
        text = client.get(url).text
        assert ada.name in text, url
        assert secret not in text.lower(), url
    assert client.get(f"/api/v1/players/?search={secret}").json()["results"] == []
    assert "Adalind Quillfeather" in browse_as(director).get(f"/admin/clubs/lantern/players/?search={secret}").text
    assert event(players="Adalind Quillfeather\nBen Marrow").entrant(ada.name).player == ada


def test_a_private_event_shows_its_change_but_not_its_name_or_games(event, get, client):
    open_ = event(2, rounds=1, is_public=False)
    open_.play(1)
    open_.finish()
    change = RatingChange.objects.first()
    route = f"players/{change.player_id}/changes/{change.period_id}/"
    assert get(route)["games"] == []
    assert get(f"players/{change.player_id}/profile/")["career"]["games"] == 0
    assert "Test Open" not in client.get(f"/{route}").text + client.get(change.player.get_absolute_url()).text


def test_a_wrong_result_is_reported_to_the_director(season, client, director, browse_as):
    game = season.games[1][0]
    url = f"/players/{game.seats.first().player_id}/changes/{game.period_game.period_id}/"
    for message in ("<b>412</b>", "<b>412</b>", "two", "three", "four"):
        reply = client.post(url, {"game": game.pk, "message": message})
    assert "Too many reports" in reply.text
    assert "valid choice" in client.post(url, {"game": season.games[2][0].pk, "message": "x"}).text
    assert "&lt;b&gt;412" in browse_as(director).get("/admin/clubs/lantern/").text
    browse_as(director).post(f"/admin/clubs/lantern/reports/{Report.objects.first().pk}/close/")
    assert [report.message for report in Report.objects.all()] == ["two", "three"]


def test_pages_make_no_more_queries_as_history_grows(season, club, client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for url in (Rating.objects.get(player__name="A").player.get_absolute_url(), "/clubs/lantern/ratings/"):
                assert client.get(url).status_code == 200
        return len(made)

    before = queries()
    rate_periods(club=club, events=[season.week(number) for number in range(6, 16)])
    run_queued()
    assert queries() == before


def test_the_search_route_pages_through_every_match(season, director, club, api_as, get):
    for number in range(5):
        api_as(director).post("/api/v1/clubs/lantern/players/", {"name": f"Sam Samson{number}", "rating": 1400})
    pages = [get(f"players/?search=sam&page_size=2&page={page}") for page in (1, 2, 3)]
    assert len({row["id"] for page in pages for row in page["results"] if row["rating"] == 1400}) == 5
    assert [bool(page["next"]) for page in pages] == [True, True, False]
