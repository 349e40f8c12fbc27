"""A game that a member starts from their own page. It belongs to no event, and is never rated."""

from django.utils.translation import gettext as _

from clubs import audit
from clubs.models import Membership, Player
from clubs.services.member_links import require_link_stands
from games.models import Game
from games.services.games import freeze_rules, seat_games
from games.services.results import changing_games
from games.services.unstarted_games import unstarted
from web.refusals import BadInput, Conflict

MOST_A_DAY = 20


def start_casual_game(*, member: Membership, opponent: Player, rules: str, goes_first: bool) -> Game:
    """Asked again before its first move, it gives the same game."""
    players = [member.player_id, opponent.pk] if goes_first else [opponent.pk, member.player_id]
    with changing_games(member.club):
        club = require_link_stands(member).club
        if Player.objects.present_members_of(club).filter(pk__in=players).count() < len(players):
            raise BadInput("unknown_player", _("One of the players is not a member of %(club)s.") % {"club": club.name})
        frozen = freeze_rules(rules, club=club)
        today = club.games.filter(host="", played_on=club.today(), seats__player=member.player_id)
        same = unstarted(today).filter(rules=frozen)
        if game := same.filter(seats__player=opponent, seats__position=players.index(opponent.pk)).first():
            return game
        if today.count() >= MOST_A_DAY:
            raise Conflict("too_many_games", _("You can start at most %(most)d games a day.") % {"most": MOST_A_DAY})
        [game] = seat_games([players], club=club, rules=frozen, played_on=club.today(), host="", is_public=True)
        audit.record(None, club, "game.started", subject=f"game:{game.pk}", about={"game": game.pk})
        return game
