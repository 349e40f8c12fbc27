"""Time passing, and people looking at pages."""

import html
import random
import re
from datetime import timedelta

from django.test import Client
from django.urls import reverse

from tests.year.deeds import NAMES, Deed, NothingToDo, action
from tournaments.models import Kind, SignUp

LINK = re.compile(r'href="(/[^"#]*)')
NOT_OF_THE_DATA = re.compile(r"/(static|language|help|admin/(help|login|logout|account|site)|api/v1/(schema|docs))")
OF_TOURNAMENTS = re.compile(r"\b([Rr]ound \d|[Tt]able \d|[Bb]ye\b)")


def wait(*, chance, days):
    chance.now += timedelta(days)


@action(5)
def let_days_pass(turn):
    return Deed(wait, chance=turn.year.chance, days=turn.pick([1, 7, 14, 28, 90])).only_looking()


def browse(*, path, user, secrets, leagues, seed, pages):
    """Open a page and follow a link from it. None may fail, hold a secret name, or speak of a league's rounds."""
    client, dice = Client(), random.Random(seed)
    if user:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    for _page in range(pages):
        answer = client.get(path, follow=True)
        text = answer.getvalue().decode(errors="replace")
        assert not (shown := [name for name in secrets if name in text]), f"{path} shows {shown}"
        if "/files/" not in path and any(str(pk) in path for pk in leagues) and "html" in answer["Content-Type"]:
            words = " ".join(re.sub("<[^>]*>", " | ", text).split())
            assert not (said := OF_TOURNAMENTS.search(words)), f"{path} says: {words[said.start() :][:80]}"
        if not (links := [link for link in dict.fromkeys(LINK.findall(text)) if not NOT_OF_THE_DATA.match(link)]):
            break
        path = html.unescape(dice.choice(links))


def visit(turn, path, user, secrets, pages=2):
    leagues = [pk for pk, event in turn.facts.events.items() if event.kind == Kind.LEAGUE]
    site = turn.site

    def look(path, user):
        browse(path=path, user=user, secrets=secrets(site), leagues=leagues, seed=seed, pages=pages)

    seed = turn.dice.random()
    return Deed(look, path=path, user=user).only_looking()


@action(2)
def look_as_a_visitor(turn):
    event = turn.event(is_finished=None)
    paths = [
        event.get_absolute_url(),
        reverse("tournaments:about", args=[event.pk]),
        f"/api/v1/tournaments/{event.pk}/",
        event.club.get_absolute_url(),
        f"{event.club.get_absolute_url()}calendar.ics",
        turn.entrant(event).player.get_absolute_url(),
        "/",
    ]
    return visit(turn, turn.pick(paths), None, lambda site: site.tally.secrets(site.facts))


@action(1.5)
def look_as_a_director(turn):
    event = turn.event(is_finished=None)

    def erased_here(site):
        erased = {row.player for row in site.facts.members.values() if row.club == event.club_id and row.is_erased}
        typed = set(SignUp.objects.values_list("name", flat=True))
        return set(site.tally.secrets(site.facts, erased.__contains__)) - typed

    paths = [f"/admin/tournaments/{event.pk}/", f"/admin/clubs/{event.club.slug}/"]
    return visit(turn, turn.pick(paths), turn.director_of(event), erased_here)


@action(2)
def look_for_a_hidden_name(turn):
    """Where a text is known to hold one."""
    event = turn.event(is_finished=None)
    club, written = event.club, f"{vars(event)} {vars(event.club)}"

    def masked(site):
        return site.tally.masked_in(site.facts, club.pk, set(club.affiliates.values_list("club", flat=True)))

    if not any(text in written for text in masked(turn.site)):
        raise NothingToDo
    paths = [
        reverse("tournaments:about", args=[event.pk]),
        f"/api/v1/tournaments/{event.pk}/",
        f"{club.get_absolute_url()}calendar.ics",
    ]
    return visit(turn, turn.pick(paths), None, masked, pages=1)


@action(2)
def look_for_an_erased_name(turn):
    """Another club has kept it, so it is still stored."""
    facts = turn.facts
    erased = {(row.club, row.player) for row in facts.members.values() if row.is_erased}
    kept = {pk: row for pk, row in facts.entrants.items() if facts.players[row.player].full_name in NAMES}
    entrant = turn.pick(pk for pk, row in kept.items() if (facts.events[row.event].club, row.player) in erased)
    event, player = kept[entrant].event, kept[entrant].player

    def unless_another_has_it(site):
        name = site.facts.players[player].full_name
        others = {row.player for row in site.facts.of_event("entrants", event).values()} - {player}
        is_shown = site.facts.players[player].privacy == "full" or others & site.tally.bearers[name]
        return [] if is_shown else [name]

    director = turn.site.directors[facts.events[event].club]
    return visit(turn, reverse("admin:entrant", args=[event, entrant]), director, unless_another_has_it, pages=1)
