"""Makes a release's site with leagues, entries and events on loan, which test_mid_season.py opens. All is invented."""

import json

from tests.compatibility.mid_round import NAMES, enter, keep_database, open_round
from tests.harness.services import wait_until
from tests.harness.site import Site

CLUB = "clubs/lantern"
# No route does these two things for a script, so the release's own code does.
WRITE_FILE = """
from pathlib import Path
from clubs.models import User
from tournaments.models import Tournament
from venue.copies.envelope import seal
from venue.services import lending, receiving, returning
by = dict(actor=User.objects.get(username="director"), tournament=Tournament.objects.get(pk="{event}"))
if {is_outward}:
    loan = lending.offer_event(**by)
    message = receiving.send_as_file(actor=by["actor"], loan=loan)
    message["link"] = "http://127.0.0.1:9" + lending.link_path(loan)
else:
    message = returning.copy_as_file(**by)
Path(r"{path}").write_bytes(seal(message))
"""
REMOVE_THE_LAST = """
from clubs.models import User
from tournaments.models import Entrant
from tournaments.setup.services.entrants import remove_entrant
remove_entrant(actor=User.objects.get(username="director"), entrant=Entrant.objects.last())
"""


def an_event(site, name, **settings):
    event = site.api("POST", f"{CLUB}/tournaments/", {"name": name, "rounds": 2, **settings})
    division = event["divisions"][0]["id"]
    for member in site.api("GET", "players/")["results"][:4]:
        site.api("POST", f"divisions/{division}/entrants/", {"player": member["id"]})
    return {"id": event["id"], "division": division}


def a_league(site, unplayed):
    """One of its six fixtures is played, and then someone leaves."""
    rules = {"name": f"League, {unplayed}", "players": "\n".join(NAMES[:4]), "deadline": "2099-01-01"}
    league = site.api("POST", f"{CLUB}/leagues/", rules | {"unplayed": unplayed})["id"]
    site.api("POST", f"leagues/{league}/start/")
    division = site.api("GET", f"tournaments/{league}/")["divisions"][0]["id"]
    enter(site, site.api("GET", f"divisions/{division}/rounds/1/")["pairings"][0])
    if unplayed == "both_lose":
        entrant = site.api("GET", f"tournaments/{league}/entrants/")["results"][0]["id"]
        site.api("POST", f"tournaments/{league}/withdraw/", {"entrant": entrant, "missed_as": "forfeit"})
    else:
        site.finish_job(f"leagues/{league}/close/")
    return {"id": league, "division": division, "standings": site.api("GET", f"divisions/{division}/standings/")}


def entries(site):
    """One is accepted and paid, one was accepted and then removed, one holds a place and one waits."""
    event = an_event(site, "Entries Open", starts_on="2099-01-01")
    site.api("POST", f"tournaments/{event['id']}/settings/", {"places": 6, "entry_fee": 10, "takes_sign_ups": True})
    route = f"tournaments/{event['id']}/sign-ups/"
    keys = [site.api("POST", route, {"name": name, "email": f"{name[:3]}@example.org"})["key"] for name in NAMES[4:]]
    ids = [entry["id"] for entry in site.api("GET", route)["results"]]
    accepted = [{"id": entry, "player": None, "division": event["division"]} for entry in ids[:2]]
    site.api("POST", f"{route}answers/", {"accept": accepted})
    site.api("POST", f"{route}answers/", {"paid": ids[:2]})
    site.run("shell", "-c", REMOVE_THE_LAST).check_returncode()
    return {key: site.api("GET", f"sign-ups/{key}/") for key in keys}


def write_file(site, event, path, *, is_outward):
    done = site.run("shell", "-c", WRITE_FILE.format(event=event["id"], path=path, is_outward=is_outward))
    assert done.returncode == 0, done.stderr


def keep_mid_season(release, folder, **options):
    """The home has one result of the lent event. The laptop has a second, which only its file carries."""
    home, laptop = (Site(folder / name, **options) for name in ("home", "laptop"))
    with laptop:
        with home:
            for site in (home, laptop):
                site.create_director()
            kept = {
                "token": home.token,
                "leagues": {rule: a_league(home, rule) for rule in ("drawn", "void", "both_lose")},
            }
            kept |= {
                "entries": entries(home),
                "lent": an_event(home, "Lent Open"),
                "by_file": an_event(home, "Stick Open"),
            }
            write_file(home, kept["by_file"], release / "to-the-venue.tilehall", is_outward=True)
            link = home.api("POST", f"tournaments/{kept['lent']['id']}/lend/")["link"]
            laptop.finish_job("borrowed-events/", {"link": link})
            first, second = open_round(laptop, kept["lent"]["division"], 1)
            enter(laptop, first)
            round_ = f"/api/v1/divisions/{kept['lent']['division']}/rounds/1/"
            wait_until(lambda: "412" in home.fetch(round_)[1], "the copy")
        enter(laptop, second)
        write_file(laptop, kept["lent"], release / "from-the-venue.tilehall", is_outward=False)
    (release / "mid-season.json").write_text(json.dumps(kept) + "\n")
    keep_database(home, release / "mid-season-home.zip")
    keep_database(laptop, release / "mid-season-laptop.zip")
