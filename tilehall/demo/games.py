from clubs.models import Player
from games.services.games import start_game
from games.services.moves import record_move
from tilehall.demo.people import Cast

MOVES = ("8F JACK", "I5 YEUKY", "5E ANALYZE", "K4 DEMOtION", "11H BRINE", "challenge stands", "exchange 3", "E3 GRAFT")


def record_games(cast: Cast) -> None:
    members = Player.objects.members_of(cast.club)
    players = [members.get(name=name).pk for name in ("Ada Quill", "Ben Marrow")]
    game = start_game(actor=cast.director, club=cast.club, rules="wespa", players=players)
    for number, move in enumerate(MOVES, 1):
        record_move(actor=cast.director, game=game, number=number, move=move)
