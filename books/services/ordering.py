"""Putting a game that a book adds to a night where the book has it, since a run of wins goes by the order of play."""

from collections.abc import Collection, Sequence

from nights.models import Night, NightGame


def order_with(present: Sequence[int], written: Sequence[int], added: Collection[int]) -> list[int]:
    """Each added game goes before the one that follows it in the book. The night's other games keep their order."""
    order, following = [game for game in present if game not in added], None
    for game in reversed([game for game in written if game in present]):
        if game in added:
            order.insert(order.index(following) if following else len(order), game)
        following = game
    return order


def put_in_order(night: Night, written: Sequence[int], added: Collection[int]) -> None:
    """`written` has the ids of the book's games of that date. The caller has the night's door open."""
    present = list(night.games.values_list("game", flat=True))
    if (order := order_with(present, written, added)) != present:
        rows = [NightGame(game_id=game, position=position) for position, game in enumerate(order, -len(order))]
        NightGame.objects.bulk_update(rows, ["position"])
