"""Keeping a paper sheet's recount in step with its moves and the result. For other services, which hold the lock."""

from games.models import Game


def note_recount(game: Game, totals: list[int] | None) -> None:
    """Totals that have not changed stay as a director settled them."""
    if totals != game.recount:
        game.recount = totals
        game.save(update_fields=["recount"])
        follow_result(game)


def follow_result(game: Game) -> None:
    if game.recount or game.is_recount_open:
        scores = list(game.seats.values_list("score", flat=True))
        is_settled = None not in scores and not game.is_provisional
        game.is_recount_open = is_settled and game.recount not in (None, scores)
        game.save(update_fields=["is_recount_open"])
