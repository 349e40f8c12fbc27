"""Old results and lists of members, from files."""

from datetime import timedelta

from django.core.files.base import ContentFile
from django.db import transaction

from jobs.polling import run_queued
from tests.year.deeds import ADDRESSES, NAMES, Deed, action
from tournaments.files.services import importing


@transaction.atomic
def import_file(*, actor, club, text, takes_near_names):
    batch = importing.begin_import(actor=actor, club=club, files=[ContentFile(text.encode(), "old.csv")])
    run_queued()
    batch.refresh_from_db()
    doubts = batch.preview["doubts"]
    players = {doubt["name"]: doubt["members"][0]["id"] if takes_near_names else "new" for doubt in doubts}
    importing.confirm_import(actor=actor, batch=batch, choices=importing.Choices(players=players))


@action(0.9)
def import_results(turn):
    club = turn.club()
    names, day = turn.some(NAMES, 4, 4), club.today() - timedelta(turn.pick([0, 30, 400]))
    games = [(1, 0, 1), (1, 2, 3), (2, 0, 2), (2, 1, 3)]
    slips = [turn.scores() for _game in games]
    rows = [
        f"{day},Old Cup,{number},{names[one]},{score},{names[other]},{against}"
        for (number, one, other), (score, against) in zip(games, slips, strict=True)
    ]
    text = "\n".join(["date,event,round,player1,score1,player2,score2", *rows])
    return Deed(import_file, **turn.in_club(club), text=text, takes_near_names=turn.flip()).expecting(new_scores=slips)


@action(0.4)
def import_members(turn):
    text = "\n".join(["name,email", *(f"{name},{turn.pick(ADDRESSES)}" for name in turn.some(NAMES, 2, 3))])
    return Deed(import_file, **turn.in_club(turn.club()), text=text, takes_near_names=turn.flip())
