"""After each action on a player, no hidden or erased name is in anything that a visitor can fetch.

The routes come from the URL configuration, and the pages' own links lead on to their files and steps.
"""

import html
import itertools
import re
from io import BytesIO
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db.models import F, JSONField, TextField, Value
from django.db.models.functions import Concat
from django.test import Client
from django.urls import reverse

from clubs.audit.undo import undo_entry
from clubs.models import Club, Player
from clubs.privacy.services import erase_person, mentions_of
from clubs.services.merging import merge_players
from clubs.services.players import add_players, choose_privacy, rename_player
from games.models import Game, GameImport
from games.queries.sheets import sheet_path
from games.services.games import start_game
from games.services.imports import begin_import
from games.services.moves import record_move
from jobs.polling import run_queued
from ratings.models import Period, Pool
from ratings.services.associations import invite_to_association, leave_association
from ratings.services.joining import join_association
from ratings.services.pools import enrol_from_pool, invite_club, use_pool
from tests.tilehall.routes import every_route
from tests.tilehall.world import World
from tests.tournaments.files.conftest import Importer
from tournaments.models import Division, Prize, SignUp, Tournament
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.setup.services.settings import announce, change_settings
from web.texts import Use, fields_for

pytestmark = pytest.mark.once
NAME, OPPONENT = "Zelda Quixote", "Ben Marrow"
SECRET = re.compile("zeld|ixote", re.IGNORECASE)
FORM_TOKEN = re.compile(r'name="(csrfmiddlewaretoken|once)" value="[^"]*"')  # Random letters, which can spell a secret.
LINK = re.compile(r'href="([/?][^"#]*)')
NOT_ABOUT_PEOPLE = re.compile(r"/(static|admin|language|api/v1/(schema|docs))")
GCG = f"""#player1 Zeldita {NAME}
#player2 ben {OPPONENT}
#title Quixote v Marrow
#note {NAME} starts
>Zeldita: CATERSU 8H CAT +10 10
#note Zeldita slips
"""
RESULTS = f"date,event,player1,score1,player2,score2\n2020-03-14,Old Cup,{NAME},412,{OPPONENT},377\n"


class Scene:
    """A club with one of everything, in which Zelda plays and is written about."""

    def __init__(self, director, club, browser):
        self.director, self.club, self.browser = director, club, browser
        self.by = {"actor": director, "club": club}
        self.world = World(director, club, size=6)
        self.zelda, self.ben = Player.objects.get(name=NAME), Player.objects.get(name=OPPONENT)
        self.sheets = []

    def write_about_her(self):
        game = start_game(**self.by, rules="classic", players=[self.zelda.pk, self.ben.pk])
        record_move(actor=self.director, game=game, number=1, move="8F JACK")
        record_move(actor=self.director, game=game, number=2, move=f"note {NAME} overdrew, and Quixote was warned")
        self.sheets.append(game)
        announce(**self.world.event.by, announcement=f"{NAME} to the desk")
        prize = {"kind": "high_word", "note": f"JACK, by {NAME}", "awarded_to": self.zelda.entries.last()}
        Prize.objects.create(division=prize["awarded_to"].division, **prize)
        Importer(self.director, self.club).event({"old.csv": RESULTS})
        self.import_her_game()
        self.fill_every_free_text()

    def fill_every_free_text(self):
        """Whatever is declared as free text gets her name, so that a new field is swept without being listed here."""
        for model in apps.get_models():
            for name, declared in fields_for(model, Use.FREE).items():
                if not isinstance(model._meta.get_field(name), JSONField) and not declared.prefix:
                    own = model.objects.filter(
                        **{model.TEXTS.club if hasattr(model, "TEXTS") else "club": self.club.pk}
                    )
                    own.update(**{name: Concat(F(name), Value(f" Ask {NAME}"), output_field=TextField())})
        question = {"text": f"A lift with {NAME}?", "choices": [f"With {NAME}", "No"], "is_required": False}
        self.club.tournaments.update(questions=[question])
        SignUp.objects.filter(tournament__club=self.club).update(answers={question["text"]: question["choices"][0]})

    def import_her_game(self):
        """As a director would, taking the matches that the page offers."""
        batch = begin_import(**self.by, uploads=[("game.gcg", GCG.encode())])
        run_queued()
        path = reverse("admin:game-import", args=[self.club.slug, batch.pk])
        form = self.browser.get(path).context["form"]
        self.browser.post(path, {name: field.initial for name, field in form.fields.items()})
        run_queued()
        assert GameImport.objects.get(pk=batch.pk).files[0]["game"]

    def hide(self):
        choose_privacy(**self.by, player=self.zelda, privacy="hidden")

    def erase(self):
        ticked = [mention.key for mention in mentions_of(**self.by, player=self.zelda)]
        erase_person(**self.by, player=self.zelda, ticked=ticked)

    def starting_paths(self):
        """Each route, with every value that could lead to Zelda."""
        values = {name: [value] for name, value in self.world.values.items()}
        values["player_id"] = values["opponent_id"] = [self.zelda.pk, self.ben.pk]
        values["period_id"] = values["change_id"] = Period.objects.values_list("pk", flat=True)
        values["tournament_id"] = Tournament.objects.values_list("pk", flat=True)
        values["division_id"] = Division.objects.values_list("pk", flat=True)
        values["game_id"] = Game.objects.filter(host="").values_list("pk", flat=True)
        values["slug"] = Club.objects.values_list("slug", flat=True)
        for name, arguments, _view in every_route():
            if name in self.world.links or name in self.world.special:
                yield self.world.url(name, arguments)
                continue
            for filled in itertools.product(*(values[argument] for argument in arguments)):
                yield reverse(name, kwargs=dict(zip(arguments, filled, strict=True)))
        yield from (sheet_path(Game.objects.get(pk=game.pk)) for game in self.sheets)
        yield "/api/v1/players/?search=quixote"

    def paths_showing(self, secret):
        run_queued()
        visitor, waiting, seen, found = Client(), list(self.starting_paths()), set(), []
        while waiting:
            if (path := waiting.pop()) in seen or NOT_ABOUT_PEOPLE.match(path):
                continue
            seen.add(path)
            visitor.cookies.clear()  # One of the links signs the director in.
            answer = visitor.get(path)
            assert answer.status_code < 500, path
            text = text_in(answer.getvalue())
            if secret.search(f"{text} {answer.headers}"):
                found.append(path)
            links = [urljoin(path, html.unescape(link)) for link in LINK.findall(text)]
            waiting += [link for link in links if "?" in link or "." in link]
        return sorted(found)


def text_in(body):
    """A workbook is a ZIP file, as is the download of a player's games."""
    if body.startswith(b"PK"):
        archive = ZipFile(BytesIO(body))
        body = b" ".join(part for name in archive.namelist() for part in (name.encode(), archive.read(name)))
    return FORM_TOKEN.sub("", body.decode(errors="replace"))


def tables_holding(secret):
    """Search keys are kept in hex."""
    pattern = re.compile(f"{secret.pattern}|{b'zelda'.hex()}", re.IGNORECASE)
    return [model._meta.label for model in apps.get_models() if pattern.search(repr(list(rows_of(model))))]


def rows_of(model):
    for row in model._base_manager.values_list():
        yield [bytes(value) if isinstance(value, memoryview) else value for value in row]


@pytest.fixture
def scene(director, club, browse_as, settings, monkeypatch):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "RateLimits" not in name]
    monkeypatch.setattr("tests.events.ascii_uppercase", [NAME, OPPONENT, *"CDEF"])
    return Scene(director, club, browse_as(director))


def test_the_sweep_finds_a_name_that_is_shown(scene):
    scene.write_about_her()
    found = scene.paths_showing(SECRET)
    kinds = ("/games/", "gcg", "/players/", "/tournaments/", "/api/v1/", "download=csv", "download=xlsx", "games.zip")
    assert [kind for kind in kinds if not any(kind in path for path in found)] == []
    assert {"games.TranscriptEvent", "clubs.NameWord"} <= set(tables_holding(SECRET))


def test_hiding_holds_in_what_was_written_before(scene):
    scene.write_about_her()
    rename_player(**scene.by, player=scene.zelda, name="Zelda Kixote")
    scene.hide()
    assert scene.paths_showing(SECRET) == []


def test_hiding_holds_in_what_is_written_and_imported_afterwards(scene):
    scene.hide()
    scene.write_about_her()
    assert scene.paths_showing(SECRET) == []


def test_a_title_stays_as_it_was_typed_and_the_text_below_it_does_not(event, director, club, client):
    cup = event(0, name=f"{NAME} Cup", players=NAME, about=f"Ask {NAME}")
    Prize.objects.create(division=cup.division, kind="place", title=f"{NAME} Shield")
    choose_privacy(actor=director, club=club, player=Player.objects.get(), privacy="short")
    page = client.get(cup.tournament.get_absolute_url()).text
    assert set(re.findall(f"{NAME} (\\w+)", page)) == {"Cup", "Shield"}
    assert "Ask Zelda Q." in page


def test_a_shortened_name_keeps_its_surname_back(scene):
    scene.write_about_her()
    choose_privacy(**scene.by, player=scene.zelda, privacy="short")
    assert scene.paths_showing(re.compile("ixote", re.IGNORECASE)) == []


@pytest.mark.parametrize("is_kept", [True, False])
def test_hiding_holds_through_a_merge_either_way(scene, is_kept):
    scene.write_about_her()
    scene.hide()
    [twin] = add_players(**scene.by, names=["Zelda Kixote"])
    keep, drop = (scene.zelda, twin) if is_kept else (twin, scene.zelda)
    merge_players(**scene.by, keep=keep, drop=drop)
    scene.zelda = keep
    assert scene.paths_showing(SECRET) == []


def test_hiding_holds_when_a_merge_is_undone(scene):
    scene.write_about_her()
    scene.hide()
    [other] = add_players(**scene.by, names=["Someone Else"])
    merge = merge_players(**scene.by, keep=other, drop=scene.zelda)
    undo_entry(actor=scene.director, entry=scene.club.log.get(pk=merge.pk))
    assert scene.paths_showing(SECRET) == []


def test_an_erased_name_is_on_no_page_and_in_no_table(scene):
    scene.write_about_her()
    scene.erase()
    assert scene.paths_showing(SECRET) == []
    assert tables_holding(SECRET) == []


def test_an_erased_name_is_on_no_page_although_a_private_club_shares_the_player(scene, other_director):
    scene.write_about_her()
    theirs = {"actor": other_director, "club": other_director.roles.get().club, "pool": Pool.objects.get()}
    invite_club(actor=scene.director, pool=theirs["pool"], slug="harbour")
    use_pool(**theirs)
    enrol_from_pool(**theirs, player=scene.zelda)
    Club.objects.filter(slug="harbour").update(is_public=False)
    scene.erase()
    assert scene.paths_showing(SECRET) == []


@pytest.mark.parametrize("has_left", [False, True])
def test_a_hidden_name_is_on_no_page_of_another_clubs_director(scene, other_director, browse_as, has_left):
    theirs = {"actor": other_director, "club": other_director.roles.get().club, "association": scene.club}
    invite_to_association(actor=scene.director, association=scene.club, slug="harbour")
    join_association(**theirs)
    if has_left:
        leave_association(**theirs)
    browser, values = browse_as(other_director), scene.world.values | {"slug": "harbour"}
    own = [(name, arguments) for name, arguments, _view in every_route() if set(arguments) - {"pool_id"} == {"slug"}]
    paths = [reverse(name, kwargs={argument: values[argument] for argument in arguments}) for name, arguments in own]

    def showing():
        return [path for path in paths if SECRET.search(browser.get(path).getvalue().decode(errors="replace"))]

    assert bool(showing()) != has_left
    scene.hide()
    assert showing() == []


def reopened(scene, **settings):
    tournament = Tournament.objects.exclude(finished_at=None).get()
    reopen_tournament(actor=scene.director, tournament=tournament, reason="A wrong setting")
    change_settings(actor=scene.director, tournament=tournament, **settings)
    run_queued()
    return tournament


def test_a_reopened_event_that_is_made_private_is_named_only_to_its_own_player(scene):
    Tournament.objects.exclude(finished_at=None).update(name="Inner Circle")
    Period.objects.update(name="Inner Circle")
    reopened(scene, is_public=False)
    assert scene.paths_showing(re.compile("Inner Circle")) == [scene.world.links["clubs:own-page"]]


def test_a_reopened_event_that_is_made_unrated_leaves_the_ratings(scene):
    reopened(scene, is_rated=False)
    assert scene.zelda.rating_changes.count() == 0
