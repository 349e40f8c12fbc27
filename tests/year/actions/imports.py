"""Old results, a club's book and lists of members, from files."""

from collections import Counter
from datetime import timedelta

from django.core.files.base import ContentFile
from django.db import transaction

from books.queries.imported_events import turnable
from books.services.turning import turn_into_nights
from jobs.polling import run_queued
from tests.year.deeds import ADDRESSES, NAMES, Deed, NothingToDo, action
from tournaments.files.services import importing


def fallback(doubt):
    """An answer that changes no game of the club's."""
    return "club" if "club" in doubt["answers"] else "another"


@transaction.atomic
def import_file(*, actor, club, text, takes_near_names, store_as="", about_games="club"):
    batch = importing.begin_import(actor=actor, club=club, files=[ContentFile(text.encode(), "old.csv")])
    run_queued()
    batch.refresh_from_db()
    while questions := {question: batch.preview["questions"][question] for question in batch.preview["unanswered"]}:
        answers = {
            question: "twice" if "twice" in offer else next(iter(offer)) for question, offer in questions.items()
        }
        importing.answer_questions(actor=actor, batch=batch, answers=answers)
        run_queued()
        batch.refresh_from_db()
    in_doubt = batch.preview.get("book", {}).get("doubts", ())
    games = {doubt["key"]: about_games if about_games in doubt["answers"] else fallback(doubt) for doubt in in_doubt}
    doubts = batch.preview["doubts"]
    players = {doubt["name"]: doubt["members"][0]["id"] if takes_near_names else "new" for doubt in doubts}
    choices = importing.Choices(players=players, store_as=store_as, games=games)
    importing.confirm_import(actor=actor, batch=batch, choices=choices)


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


def lines_in(facts, club):
    """How many of the club's real games have each date, players and scores."""
    rehearsed = {row.game for row in facts.pairings.values() if facts.events[row.event].kind == "rehearsal"}
    own = [game for game in facts.scores.keys() - rehearsed if facts.games[game].club == club]
    return Counter((facts.games[game].played_on, frozenset(facts.by_player(game).items())) for game in own)


@action(3)
def import_the_clubs_book(turn):
    """It has some of the club's games, one perhaps with another score, player or date, and some new ones."""
    club, facts = turn.club(), turn.facts
    known = Counter(row.full_name for row in facts.players.values())
    rows = []
    for day, sides in sorted(lines_in(facts, club.pk), key=lambda line: (line[0], sorted(line[1]))):
        named = [(facts.players[player].full_name, score) for player, score in sorted(sides)]
        if len(named) == 2 and day <= club.today() and all(name in NAMES and known[name] == 1 for name, _ in named):
            rows += [(day, *named[0], *named[1])] * turn.flip(0.8)
    if rows and turn.flip(0.3):
        rows[-1] = (*rows[-1][:4], 333)
    elif rows and turn.flip(0.3):
        rows[-1] = (*rows[-1][:3], turn.pick([name for name in NAMES if name != rows[-1][1]]), rows[-1][4])
    elif rows and turn.flip(0.3):
        rows[-1] = (rows[-1][0] - timedelta(1), *rows[-1][1:])
    for _game in range(turn.pick([0, 2, 4])):
        (one, two), (score, against) = turn.some(NAMES, 2, 2), turn.scores()
        rows.append((club.today() - timedelta(turn.pick([0, 0, 7, 30])), one, score, two, against))
    if not rows:
        raise NothingToDo
    written = Counter((day, *sorted((score, against))) for day, _one, score, _two, against in rows)
    lines = [",".join(map(str, (*row, turn.pick(["", 1, 2])))) for row in sorted(rows, key=lambda row: row[0])]
    text = "\n".join(["date,player1,score1,player2,score2,bingos 1", *lines])

    def nothing_is_counted_twice(before, after):
        had = lines_in(before, club.pk)
        for (day, sides), count in lines_in(after, club.pk).items():
            in_book = written[day, *sorted(score for _player, score in sides)]
            # A game that a night and a tournament both have takes a correction in both.
            copies = [had[line] for line in had if (line[0], dict(line[1]).keys()) == (day, dict(sides).keys())]
            most = max(had[day, sides], in_book, *(copies if answer == "file" else ()))
            assert count <= most, f"The game {sides} of {day} is there {count} times"

    answer = turn.pick(["club", "file", "another"])
    sent = {"text": text, "takes_near_names": True, "store_as": "nights", "about_games": answer}
    return Deed(import_file, **turn.in_club(club), **sent).expecting(
        new_scores=[(row[2], row[4]) for row in rows], is_wholesale=answer == "file", then=nothing_is_counted_twice
    )


@action(0.7)
def turn_imported_tournaments_into_nights(turn):
    club = turn.club()
    chosen = turn.some(turnable(club).order_by("pk").values_list("pk", flat=True), 1, 3)

    def has_the_same_games(before, after):
        assert lines_in(after, club.pk).keys() == lines_in(before, club.pk).keys()

    deed = Deed(turn_into_nights, **turn.in_club(club), tournaments=chosen)
    return deed.expecting(is_wholesale=True, then=has_the_same_games)


@action(0.4)
def import_members(turn):
    text = "\n".join(["name,email", *(f"{name},{turn.pick(ADDRESSES)}" for name in turn.some(NAMES, 2, 3))])
    return Deed(import_file, **turn.in_club(turn.club()), text=text, takes_near_names=turn.flip())
