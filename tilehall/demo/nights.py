from datetime import timedelta

from clubs.models import Player
from games.services.highlights import note_highlights
from games.services.results import Outcome, record_result
from jobs.running import run
from nights.models import Night
from nights.queries.tonight import games_of, people_of, suggestions
from nights.services.nights import change_night, close_night, start_night
from nights.services.people import arrive
from nights.services.seasons import save_season
from nights.services.tables import start_games
from tilehall.demo.people import STRENGTHS, Cast

NIGHTS, GAMES_EACH = 8, 3
WORDS = ("QUARTZ", "JUKEBOX", "ZEPHYRS", "OXIDANT", "WHEEZED", "EQUINOX")


def play_nights(cast: Cast) -> None:
    today = cast.club.today()
    starts_on, ends_on = today - timedelta(weeks=NIGHTS), today + timedelta(weeks=NIGHTS)
    save_season(
        actor=cast.director, club=cast.club, name="This season", minimum_games=9, starts_on=starts_on, ends_on=ends_on
    )
    members = {player.name: player for player in Player.objects.members_of(cast.club)}
    for ago in range(NIGHTS, 0, -1):
        night = start_night(actor=cast.director, club=cast.club, played_on=today - timedelta(weeks=ago))
        change_night(actor=cast.director, night=night, style=Night.Style.RECORD, fee=3)
        night.refresh_from_db()
        for name in cast.dice.sample(list(STRENGTHS)[::2], cast.dice.randint(7, 9)):
            arrive(actor=cast.director, night=night, player=members[name])
        for _ in range(GAMES_EACH):
            play_games(cast, night)
        run(close_night(actor=cast.director, night=night).pk)


def play_games(cast: Cast, night: Night) -> None:
    found = suggestions(night, people_of(night, games_of(night)))
    tables = [[person.pk for person in table] for table in found["suggested"]]
    games = start_games(
        actor=cast.director, night=night, tables=tables, sits_out=found["sits_out"] and found["sits_out"].pk
    )
    for game, table in zip(games, found["suggested"], strict=True):
        record_result(
            actor=cast.director, game=game, outcome=Outcome.by_score(cast.scores(*map(str, table))), seen_revision=0
        )
        word = {"best_word": cast.dice.choice(WORDS), "best_word_score": cast.dice.randint(48, 124)}
        note_highlights(game.seats.all()[0], bingos=cast.dice.randint(0, 3), **word)  # type: ignore[arg-type]
