"""Games' part in merging, exporting and erasing players."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from uuid import UUID

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.doors import watching
from clubs.locks import LockOrder
from clubs.models import Club, Player
from clubs.privacy.mentions import Mention, key_of
from clubs.privacy.player_data import Holding, PlayerData
from clubs.privacy.redaction import Scrubber, with_parts
from games.models import Game, GameImport, Seat
from games.queries.log import log_subjects
from web.refusals import Conflict

# Two people have not played each other in a game that its event gave up before a move or a result.
CALLED_OFF = Q(place=None, game__events=None)


@contextmanager
def changing_their_games(players: list[Player], clubs: Collection[Club]) -> Iterator[None]:
    """The doors of their events check those games. Any sheet that is open fetches itself again."""
    with watching("game"):
        Game.objects.filter(seats__player__in=players, revision=0).update(sheet_version=F("sheet_version") + 1)
        yield


def file_names(club_id: UUID) -> Iterator[tuple[str, str]]:
    for players in GameImport.objects.filter(club=club_id).values_list("players", flat=True):
        yield from ((player_id, name) for name, player_id in players.items())


def erase_from_import(batch: GameImport, scrubber: Scrubber) -> None:
    """One that awaits matching is given up, as its files hold the name."""
    if batch.stage == GameImport.Stage.STORING:
        raise Conflict("import_begun", _("These games are being imported already."))
    players = {scrubber.clean(name): player_id for name, player_id in batch.players.items()}
    rows = GameImport.objects.filter(pk=batch.pk)
    rows.update(files=scrubber.clean(batch.files), players=players, archive=b"", stage=GameImport.Stage.DONE)


def mentions(club: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    for batch in (batches := club.game_imports.defer("archive")):
        is_named = scrubber.finds(batch.files) or scrubber.is_named_in(batch.files)
        if is_named and str(player.pk) not in batch.players.values():
            remove = partial(erase_from_import, batch, scrubber.in_own_affairs())
            yield Mention(
                key_of(batches, batch.pk), _("Uploaded file"), ", ".join(file["name"] for file in batch.files), remove
            )


def erase(club: Club, player: Player, scrubber: Scrubber) -> None:
    scrubber = scrubber.also(name for player_id, name in file_names(club.pk) if player_id == str(player.pk))
    for batch in club.game_imports.defer("archive"):
        if str(player.pk) in batch.players.values():
            erase_from_import(batch, scrubber.in_own_affairs())
    own, closely = club.games.filter(seats__player=player), scrubber.also(with_parts(scrubber.names)).in_own_affairs()
    closely.clean_rows(club.log.filter(subject__in=log_subjects(own)), "before", "after", "reason")


PLAYER_DATA = PlayerData(
    locks=LockOrder.GAME,
    holdings={
        "games": Holding(
            Seat,
            "game__club",
            {
                "game": "game",
                "played_on": "game__played_on",
                "score": "score",
                "place": "place",
                "bingos": "highlights__bingos",
                "best_word": "highlights__best_word",
            },
            once_per="game",
            logged_as="game",
            clash=gettext_lazy("These two have played each other, so they cannot be merged."),
            not_theirs=Q(game__is_practice=True),
        ),
    },
    changing=changing_their_games,
    erase=erase,
    mentions=mentions,
    file_names=file_names,
)
