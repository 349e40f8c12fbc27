import pytest

from clubs import audit
from clubs.models import AuditEntry
from games.models import Game, Highlights, RuleSet
from games.queries.rules import rule_choices
from games.queries.sheets import sheet_of, sheet_path
from games.rules.game import TypedMove
from games.services.highlights import note_highlights
from games.services.moves import fix_move
from tests.harness.pages import markup


def standing(game):
    return [(seat.score, seat.place) for seat in game.seats.all()]


def test_a_play_is_scored_before_it_is_saved(client, game_of):
    game = game_of("8F JACK")
    found = client.get(sheet_path(game), {"preview": "9e con"}).json()
    assert (found["words"], found["score"]) == ([["CON", 6], ["JO", 9], ["AN", 3]], 18)
    assert found["tiles"][1]["flipped"] == "9E C?ON"
    assert "must touch" in client.get(sheet_path(game), {"preview": "1a dog"}).json()["fault"]
    assert game.events.count() == 1


def test_a_letter_on_a_taken_square_is_queried_before_it_is_moved_along(client, game_of, press):
    game = game_of("8F JACK")
    assert press(game, move="I5 YEUCY")["detail"] == "I8 already holds K, not C. Save again to play YEUKCY."
    assert press(game, move="I5 YEUCYAAAA")["detail"] == "I8 already holds K, not C."
    assert client.get(sheet_path(game), {"preview": "i5 yeu?y"}).json()["words"] == [["YEUKy", 12]]
    press(game, move=press(game, move="i5 yeu?y")["instead"])
    assert list(game.events.values_list("move", flat=True)) == ["8F JACK", "I5 YEU.y"]


def test_a_director_cannot_read_a_fixed_or_undone_rack(game_of, press, director, players, browse_as, api_as):
    game, browser = game_of(), browse_as(director)
    press(game, move="8F JACK", rack="JACKQZX")
    press(game, "exchange", tiles="VVW")
    press(game, "undo")
    game.refresh_from_db()
    fix_move(actor=director, game=game, seen_version=game.sheet_version, number=1, entry=TypedMove("8E JACK"))
    assert AuditEntry.objects.filter(action__in=["game.undone", "game.fixed"]).count() == 2
    replies = [browser.get(f"/admin/{path}/") for path in ("clubs/lantern/log", f"games/{game.pk}")]
    replies += [api_as(director).get(f"/api/v1/{path}/") for path in ("clubs/lantern/log", f"games/{game.pk}")]
    replies.append(browser.post(f"/admin/clubs/lantern/players/{players[0]}/export/"))
    for reply in replies:
        assert (reply.status_code, "JACKQZX" in reply.text, "VVW" in reply.text) == (200, False, False)


def test_racks_stay_hidden_until_the_end(client, game_of, press):
    game = game_of()
    press(game, move="8F JACK", rack="jackqzx")
    press(game, "exchange", tiles="VVW")
    paths = [game.get_absolute_url(), f"{game.get_absolute_url()}?gcg", f"/api/v1/games/{game.pk}/"]
    for path in [*paths, sheet_path(game), f"{sheet_path(game)}?fix=2"]:
        text = client.get(path).content.decode()
        assert ("JACK" in text, "JACKQZX" in text, "VVW" in text) == (True, False, False)
    assert b"Unseen tiles" not in client.get(paths[0]).content
    press(game, "resign", seat=0, answer="yes")
    assert all(b"JACKQZX" in client.get(path).content for path in paths)
    assert (standing(game), game.results.last().ending) == ([(34, 2), (0, 1)], "resigned")
    press(game, "undo", answer="yes")
    assert standing(game) == [(None, None)] * 2


def test_a_resignation_while_ahead_names_the_winner(client, game_of):
    game_of("8F JACK", "resign 2")
    game = game_of("8F JACK", "resign 1")
    for path in (sheet_path(game), game.get_absolute_url(), "/clubs/lantern/games/"):
        text = markup(client.get(path))
        assert (text.count("Ben 0 (winner: Ben)"), text.count("winner:")) == (1, 1)


def test_only_a_game_outside_an_event_is_deleted(game_of, finished_pairing, browse_as, director):
    stray, hosted = game_of("8F JACK", "resign 2"), finished_pairing[1]
    for game in (stray, hosted):
        browse_as(director).post(f"/admin/games/{game.pk}/delete/")
    assert list(Game.objects.all()) == [hosted]
    told = audit.sentence(AuditEntry.objects.get(action="game.deleted"))
    assert told == f"Game {stray.pk} was deleted: Ada Quill 34, Ben 0."


def test_fixing_a_move_replays_the_later_ones(client, game_of, press):
    game = game_of("8F JACK", "I5 YEUKY", "F8 JOE")
    press(game, "replace", number=1, move="8F JAB")
    assert b"There is no tile on I8" in client.get(sheet_path(game)).content
    press(game, "replace", number=1, move="8F ?JACK")
    assert (sheet_of(game).totals, sheet_of(game).state.misfits) == ([18 + 4, 20], [])
    assert press(game, "remove", number=1, version=0)["code"] == "stale_sheet"
    assert audit.sentence(AuditEntry.objects.filter(action="game.fixed").first()).startswith("Move 1 of game")


def test_an_announced_score_counts_until_a_recount(client, game_of, press):
    game = game_of()
    press(game, move="8F JACK", announced=36)
    page = client.get(game.get_absolute_url())
    assert [(row["recorded"], row["computed"]) for row in page.context["differences"]] == [(36, 34)]
    assert sheet_of(game).totals == [36, 0]
    press(game, "recount")
    assert sheet_of(game).totals == [34, 0]


def test_who_starts_can_be_chosen_until_the_first_move(game_of, press):
    game = game_of()
    assert "Ben: " in press(game, "first")["detail"]
    press(game, "first", seat=1)
    press(game, move="8F JACK")
    assert (sheet_of(game).totals, press(game, "first", seat=0)["code"]) == ([0, 34], "stale_sheet")


@pytest.fixture
def finished_pairing(event, press):
    tournament = event(2)
    tournament.open(1)
    [pairing] = tournament.pairings(1)
    for move in ("8F JACK", "end", "left AAAAAAA", "left EEEEEEE"):
        assert "code" not in press(pairing.game, move=move, answer="yes")
    return tournament, pairing.game


def test_a_tournament_sheet_offers_its_totals(finished_pairing, press, browse_as, director):
    _, game = finished_pairing
    assert standing(game) == [(None, None)] * 2
    press(game, "finish", by=browse_as(director), path=f"/admin/games/{game.pk}/")
    assert standing(game) == [(27, 1), (-7, 2)]


def test_a_sheet_that_disagrees_is_flagged_and_not_applied(finished_pairing, press, client, browse_as, director):
    tournament, game = finished_pairing
    tournament.report(1, A=400, B=400)
    assert b"but the result stands as" in client.get(sheet_path(game)).content
    press(game, "finish")
    as_director = {"by": browse_as(director), "path": f"/admin/games/{game.pk}/"}
    assert press(game, "finish", **as_director)["code"] == "reason_missing"
    assert (standing(game), game.claims.get(is_open=True).scores) == ([(400, 1)] * 2, [27, -7])


def test_a_link_opens_one_game_until_it_is_replaced(client, game_of, press, browse_as, director, other_director):
    game, other = game_of(), game_of()
    link = sheet_path(game)
    assert client.get(link.replace(f"/{game.pk}/", f"/{other.pk}/")).status_code == 404
    assert browse_as(other_director).get(f"/admin/games/{game.pk}/").status_code == 404
    press(game, "revoke")
    assert client.get(link).status_code == 200
    press(game, "revoke", answer="yes", by=browse_as(director), path=f"/admin/games/{game.pk}/")
    assert client.get(link).status_code == 404


def test_highlights_reach_the_players_and_the_clubs_pages(client, club, game_of, players):
    game_of("8F JACK", "J2 IONIZES", "challenge stands", "9E CON", "challenge off", rules="wespa")
    rows = Highlights.objects.order_by("seat").values_list("bingos", "best_word", "best_word_score", "high_turn")
    assert list(rows) == [(0, "JACK", 34, 34), (1, "IONIZES", 106, 111)]
    seat = game_of().seats.last()
    note_highlights(seat, bingos=2, best_word="QUIXOTE", best_word_score=120)
    for page in (club, seat.player):
        text = markup(client.get(page.get_absolute_url()))
        assert "<dt>Bingos</dt><dd>3</dd>" in text
        assert text.index("QUIXOTE") < text.index("IONIZES")


def test_a_copied_preset_is_frozen_into_its_games(browse_as, director, club, game_of):
    browser, path = browse_as(director), "/admin/clubs/lantern/rules/copy/wespa/"
    fields = {name: value for name, value in browser.get(path).context["form"].initial.items() if value is not False}
    fields |= {"name": "Ours", "tile_set": "spanish", "tiles": "ch 2 6", "layout": fields["layout"].replace("D", "T")}
    assert "layout" in browser.post(path, fields | {"layout": "..."}).context["form"].errors
    assert "tiles" in browser.post(path, fields | {"tiles": "A many"}).context["form"].errors
    browser.post(path, fields)
    game = game_of("8G CHE", rules=rule_choices(club)[-1][0])
    browser.post(f"/admin/clubs/lantern/rules/{RuleSet.objects.get().pk}/", {"delete": "", "answer": "yes"})
    assert (sheet_of(game).totals, len(rule_choices(club))) == ([21, 0], 6)


@pytest.mark.parametrize(("edition", "stored"), [("junior", [(3, 1), (1, 2)]), ("twists", [(None, 2), (None, 1)])])
def test_other_editions_are_results_only(browse_as, director, players, edition, stored):
    fields = {"edition": edition, "seat1": players[0], "seat2": players[1], "figure1": 3, "figure2": 1}
    page = browse_as(director).post("/admin/clubs/lantern/games/other/", fields, follow=True)
    assert (standing(Game.objects.get()), b"Unrated" in page.content) == (stored, True)


def test_the_editor_offers_erudits_turns_and_warns_of_nothing(browse_as, director, club):
    page = browse_as(director).get("/admin/clubs/lantern/rules/copy/erudit/")
    assert page.context["form"]["several_words"].value() is page.context["form"]["swaps_blanks"].value() is True
    assert 'class="notice warning"' not in page.text
