"""Makes a release's event in mid-round, which test_stored_data.py plays on. Its people are invented."""

import json
import sqlite3
import zipfile
from contextlib import closing

from tests.harness.site import Site

NAMES = ["Ada Quill", "Ben Marrow", "Cleo Tansy", "Dee Wren", "Eli Frost", "Fay Larch", "Gus Thorn", "Hana Reed"]


def open_round(site, division, number):
    route = f"divisions/{division}/rounds/{number}/"
    site.finish_job(f"{route}pair/")
    site.api("POST", f"{route}publish/")
    return site.api("GET", route)["pairings"]


def enter(site, pairing):
    scores = dict(zip(pairing["players"], (412, 388), strict=True))
    site.api("PUT", f"pairings/{pairing['id']}/result/", {"scores": scores, "revision": 0})


def play_into_round_two(site):
    site.create_director()
    event = site.api("POST", "clubs/lantern/tournaments/", {"name": "Invented Open", "rounds": 3, "divisions": 2})
    divisions = [division["id"] for division in event["divisions"]]
    for place, name in enumerate(NAMES):
        player = site.api("POST", "clubs/lantern/players/", {"name": name})["id"]
        site.api("POST", f"divisions/{divisions[place // 4]}/entrants/", {"player": player})
    for division in divisions:
        for pairing in open_round(site, division, 1):
            enter(site, pairing)
    for first_table, _second in [open_round(site, division, 2) for division in divisions]:
        enter(site, first_table)
    entrants = site.api("GET", f"tournaments/{event['id']}/entrants/")["results"]
    penalty = {"entrant": entrants[0]["id"], "number": 2, "spread": -50, "reason": "Late"}
    site.api("POST", f"tournaments/{event['id']}/penalty/", penalty)
    clocks = {}
    for division in divisions:
        site.api("POST", f"divisions/{division}/rounds/2/start/")
        clocks[division] = site.api("POST", f"divisions/{division}/rounds/2/clock/", {"do": "pause"})["seconds_left"]
    log = site.api("GET", "clubs/lantern/log/")["results"]
    return {
        "token": site.token,
        "divisions": divisions,
        "seconds_left": clocks,
        "links": {entrant["player"]: entrant["link"] for entrant in entrants},
        "undoable": [entry["id"] for entry in log if entry["can_undo"]][:2],
    }


def keep_mid_round(release, folder):
    with Site(folder) as site:
        (release / "mid-round.json").write_text(json.dumps(play_into_round_two(site), indent=1) + "\n")
        site.run("backup", release / "mid-round-backup.zip").check_returncode()
    keep_database(site, release / "mid-round-data.zip")


def keep_database(site, path):
    with closing(sqlite3.connect(site.folder / "data/tilehall.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(site.folder / "compact")])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(site.folder / "compact", "tilehall.sqlite3")
