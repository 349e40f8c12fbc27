"""Whether a director's larger jobs grow in step with their size: `python -m benchmarks.growth [--postgres]`.

Each is done at its usual size, and at ten times that. All names are invented.
"""

import sys
import time
from datetime import timedelta

from benchmarks.measuring import report, scratch_site
from benchmarks.ratings import SYLLABLES, Loader, longest_write

MOST_GROWTH = 15  # For ten times the work. A square would be 100.
GIVEN_NAMES = 300  # Real lists repeat their given names.


def names(loader, count):
    def word(length):
        return "".join(loader.dice.choices(SYLLABLES, k=length)).title()

    given = [word(2) for _ in range(GIVEN_NAMES)]
    return [f"{loader.dice.choice(given)} {word(3)}" for _ in range(count)]


def club_of(size):
    from clubs.services.players import add_players
    from ratings.services.seeds import seed_newcomers

    loader = Loader(f"club-{time.monotonic_ns()}")
    by = {"actor": loader.director, "club": loader.club}
    loader.players = add_players(**by, names=names(loader, size))
    seed_newcomers(**by, ratings={player.pk: loader.dice.randint(500, 2100) for player in loader.players})
    return loader


def branch_of(association):
    from ratings.services.associations import invite_to_association

    branch = club_of(30)
    invite_to_association(actor=association.director, association=association.club, slug=branch.club.slug)
    branch.club.pool_uses.update(is_accepted=True)
    return branch


def client_of(loader):
    from django.test import Client

    from clubs.services.accounts import issue_token

    client = Client(headers={"Authorization": f"Token {issue_token(user=loader.director, name='benchmark')}"})
    client.force_login(loader.director, "django.contrib.auth.backends.ModelBackend")
    return client


def requested(send, *arguments, **options):
    def work():
        answer = send(*arguments, **options)
        assert answer.status_code < 400, answer.text

    return work


def accepting(loader, count):
    """Half the entries are of members or the association's players, and half of strangers."""
    from tournaments.models import SignUp
    from tournaments.setup.services.creating import set_up_tournament

    event = set_up_tournament(actor=loader.director, club=loader.club, name="Invented Open", rounds=3, players="")
    entries = SignUp.objects.bulk_create(
        SignUp(tournament=event, name=name, email=f"{at}@example.org", rating=1200, team="Reds")
        for at, name in enumerate(names(loader, count))
    )
    division, known = event.divisions.get().pk, iter(loader.players)
    accept = [
        {"id": entry.pk, "player": next(known).pk if at % 2 else None, "division": division}
        for at, entry in enumerate(entries)
    ]
    route = f"/api/v1/tournaments/{event.pk}/sign-ups/answers/"
    return requested(client_of(loader).post, route, {"accept": accept}, "application/json")


def publishing(divisions, size, meetings=1):
    from series.leagues.services import create_league

    loader = club_of(0)
    players = "\n".join(f"{name}\t{2100 - at}" for at, name in enumerate(names(loader, divisions * size)))
    options = {"divisions": divisions, "meetings": meetings, "deadline": loader.club.today() + timedelta(90)}
    league = create_league(actor=loader.director, club=loader.club, name="Invented League", players=players, **options)
    return requested(client_of(loader).post, f"/api/v1/leagues/{league.pk}/start/")


def measured(work):
    """Its processor time, and its longest transaction by the clock."""
    start = time.process_time()
    longest = longest_write(work)
    return time.process_time() - start, longest


def compare(what, usual, tenfold):
    (small, _), (large, longest) = measured(usual), measured(tenfold)
    print(f"{what}: {small:.3f} s and {large:.3f} s; the longest transaction takes {longest:.2f} s", flush=True)
    is_in_step = report(f"{what}, growth", large / small, at_most=MOST_GROWTH)
    return report(f"{what}, seconds locked", longest, at_most=1) and is_in_step


def main():
    clubs = [club_of(size) for size in (300, 3000, 30_000)]
    branches = [branch_of(association) for association in clubs[1:]]
    for branch, association in zip(branches, clubs[1:], strict=True):
        branch.players = association.players

    def page(loader, path):
        return requested(client_of(loader).get, path.format(slug=loader.club.slug, player=loader.players[0].pk))

    duplicates, member = "/admin/clubs/{slug}/duplicates/", "/api/v1/clubs/{slug}/members/{player}/"
    for warm_up in (accepting(club_of(10), 10), page(clubs[0], duplicates), publishing(1, 4)):
        warm_up()
    holds = [
        compare("Likely duplicates of 3,000 and 30,000", *(page(loader, duplicates) for loader in clubs[1:])),
        compare("One member of 3,000 and 30,000", *(page(loader, member) for loader in clubs[1:])),
        compare("100 entries, in associations of 3,000 and 30,000", *(accepting(one, 100) for one in branches)),
        compare("100 entries to 300 members, 1,000 to 3,000", accepting(clubs[0], 100), accepting(clubs[1], 1000)),
        compare("A league of 2 and of 20 divisions of 10", publishing(2, 10), publishing(20, 10)),
        compare("The same, of 32 who meet three times", publishing(2, 32, 3), publishing(20, 32, 3)),
    ]
    return 0 if all(holds) else 1


if __name__ == "__main__":
    with scratch_site(postgres="--postgres" in sys.argv):
        sys.exit(main())
