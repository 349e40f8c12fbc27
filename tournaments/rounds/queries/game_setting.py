from django.urls import reverse

from games.hosts import Setting
from games.models import Game
from tournaments.models import Pairing
from tournaments.namesakes import tell_from_others


def setting_of_game(game: Game) -> Setting | None:
    pairings = Pairing.objects.select_related("round__division__tournament").defer("round__paired_from")
    if (pairing := pairings.filter(game=game).first()) is None:
        return None
    tournament = pairing.round.division.tournament

    def told_apart() -> list[str]:
        tell_from_others([pairing.first, pairing.second])
        return [pairing.first.full_name, pairing.second.full_name]

    return Setting(
        event=tournament.name,
        url=tournament.get_absolute_url(),
        round=None if pairing.is_fixture else pairing.round.number,
        table=None if pairing.is_fixture else pairing.table,
        correction_url=reverse("admin:result", args=[tournament.pk, pairing.pk]),
        is_closed=tournament.finished_at is not None,
        is_away=tournament.is_away,
        told_apart=told_apart,
    )
