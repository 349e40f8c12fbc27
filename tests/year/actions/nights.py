"""Club nights."""

from decimal import Decimal

from clubs.models import Player
from games.models import Game
from games.services.results import Outcome, record_result
from nights.models import Attendance, Night
from nights.services import nights, people, reports, tables
from nights.services.identity import reassign_attendance
from nights.services.matching import GameReport
from nights.services.seasons import choose_honours
from tests.year.deeds import NAMES, Deed, NothingToDo, action


def a_night(turn, *, is_open=True):
    suited = Night.objects.filter(closed_at__isnull=is_open) if turn.flip(0.9) else Night.objects.all()
    night = turn.pick(suited.select_related("club"))
    return {"actor": turn.director_of(night), "night": night}


def a_game(turn, night):
    return turn.pick(night.games.select_related("game").order_by("pk")).game


@action(3)
def open_a_night(turn):
    if Night.objects.filter(closed_at=None).count() > 1:
        raise NothingToDo
    return Deed(nights.start_night, **turn.in_club(turn.club()))


@action(2)
def come_to_a_night(turn):
    at = a_night(turn)
    if turn.flip(0.3):
        return Deed(people.add_newcomer, **at, name=turn.pick(NAMES))
    return Deed(people.arrive, **at, player=turn.member(at["night"].club))


@action(6)
def report_a_game(turn):
    at, scores = a_night(turn), turn.scores()
    report = GameReport(*turn.some(turn.members(at["night"].club), 2, 2), *scores, is_own=turn.flip(0.3))
    by_phone = {"actor": None} if turn.flip(0.3) else {}
    noted = {"bingos": 1, "theirs": {"best_word": "QUIZ", "best_word_score": 92}} if turn.flip(0.3) else {}
    return Deed(reports.report_game, **at | by_phone, report=report, **noted).expecting(new_scores=[scores])


@action(3)
def report_a_fixture_at_the_night(turn):
    """The same game is then in a league or a tournament too."""
    at, facts = a_night(turn), turn.facts
    day = (at["night"].club_id, at["night"].played_on)
    game = turn.pick(row.game for row in facts.pairings.values() if facts.games[row.game][:2] == day)
    scores = facts.scores.get(game) or turn.scores()
    report = GameReport(*(Player.objects.get(pk=pk) for pk in facts.seats[game]), *scores)
    return Deed(reports.report_game, **at, report=report).expecting(new_scores=[scores])


@action(3)
def correct_a_game_that_is_written_twice(turn):
    facts, scores = turn.facts, turn.scores()
    hosted = [game for game in facts.scores if facts.games[game].host == "night"]
    twice = [
        (game, other)
        for game in hosted
        for other in facts.scores.keys() - hosted
        if facts.line_of(game) == facts.line_of(other)
        or facts.games[game].same_as == other
        or facts.games[other].same_as == game
    ]
    game = Game.objects.get(pk=turn.pick(turn.pick(sorted(twice))))
    sent = {"game": game, "outcome": Outcome.by_score(scores), "seen_revision": game.revision, "reason": "Misread"}
    return Deed(record_result, actor=turn.director_of(game), **sent).expecting(scores={game.pk: scores})


@action(1)
def start_a_game(turn):
    at = a_night(turn)
    table = turn.some(at["night"].attendance.order_by("pk").values_list("pk", flat=True), 2, 3)
    return Deed(tables.start_games, **at, tables=[table])


@action(1.5)
def score_a_nights_game(turn):
    at = a_night(turn, is_open=turn.flip(0.7))
    game = a_game(turn, at["night"])
    scores = (*turn.scores(), 250)[: len(turn.facts.seats[game.pk])]
    sent = {"game": game, "outcome": Outcome.by_score(scores), "seen_revision": game.revision, "reason": "Misread"}
    return Deed(record_result, actor=at["actor"], **sent).expecting(scores={game.pk: scores})


@action(0.5)
def drop_a_game(turn):
    at = a_night(turn)
    game = a_game(turn, at["night"])
    return Deed(tables.drop_game, **at, game=game).expecting(may_score={game.pk: None})


@action(1)
def pay_or_leave(turn):
    at = a_night(turn)
    who = {"actor": at["actor"], "attendance": turn.pick(at["night"].attendance.order_by("pk"))}
    deed = Deed(people.untick, **who) if turn.flip(0.3) else Deed(people.change_attendance, **who, fee_paid=Decimal(2))
    return deed.expecting(may_refund=True)


@action(2)
def close_a_night(turn):
    return Deed(nights.close_night, **a_night(turn), drop_unfinished=True)


@action(0.7)
def reopen_a_night(turn):
    return Deed(nights.reopen_night, **a_night(turn, is_open=False))


@action(0.7)
def change_a_night(turn):
    at = a_night(turn)
    change = turn.pick([{"is_rated": turn.flip()}, {"played_on": at["night"].club.today()}])
    return Deed(nights.change_night, **at, **change)


@action(0.5)
def write_on_the_weekly_sheet(turn):
    at = a_night(turn, is_open=False)
    return Deed(nights.write_note, **at, note=f"Well played, {turn.member(at['night'].club).full_name}!")


@action(0.3)
def choose_the_honours(turn):
    choices = {"hidden": ["average"] * turn.flip(), "mark": 350, "counts_tournaments": turn.flip()}
    return Deed(choose_honours, **turn.in_club(turn.club()), **choices)


@action(0.3)
def delete_a_night(turn):
    return Deed(nights.delete_night, **a_night(turn)).expecting(may_refund=True)


@action(0.7)
def put_the_right_person_at_a_night(turn):
    attendance = Attendance.objects.get(pk=turn.pick(turn.facts.attendance))
    club = attendance.night.club
    return Deed(
        reassign_attendance, actor=turn.site.directors[club.pk], attendance=attendance, member=turn.member(club)
    )
