"""Games' part in merging, exporting and erasing players."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.holdings import BEFORE_CHANGE, ERASERS, FILE_NAMES, HOLDINGS, Holding
from clubs.models import Club, Player
from clubs.refusals import Conflict
from clubs.scrubbing import Scrubber
from games.models import Game, GameImport, Result, Seat, TranscriptEvent

HOLDINGS["games"] = Holding(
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
)


def spare_called_off(by_host: Q) -> None:
    """Two people have not played each other in a game that its event gave up before a move or a result."""
    HOLDINGS["games"].void.append(by_host & Q(place=None, game__events=None))


def tell_open_sheets(players: list[Player]) -> None:
    Game.objects.filter(seats__player__in=players, revision=0).update(sheet_version=F("sheet_version") + 1)


def file_names(club_id: UUID) -> Iterator[tuple[str, str]]:
    for players in GameImport.objects.filter(club=club_id).values_list("players", flat=True):
        yield from ((player_id, name) for name, player_id in players.items())


def erase_from_imports(club: Club, player: Player, scrubber: Scrubber) -> Scrubber:
    """Return a scrubber that also knows what the files called the player."""
    batches = list(club.game_imports.defer("archive"))
    known_as = [name for batch in batches for name, to in batch.players.items() if to == str(player.pk)]
    scrubber = scrubber.also(known_as)
    closely = scrubber.in_own_affairs()
    for batch in batches:
        is_own = str(player.pk) in batch.players.values() if batch.players else scrubber.is_named_in(batch.files)
        clean = closely.clean if is_own else scrubber.clean
        if (files := clean(batch.files)) != batch.files:
            if batch.stage == GameImport.Stage.STORING:
                raise Conflict("import_begun", _("These games are being imported already."))
            # An import that awaits matching is given up, as its files hold the name.
            players = {clean(name): to for name, to in batch.players.items()}
            rows = club.game_imports.filter(pk=batch.pk)
            rows.update(files=files, players=players, archive=b"", stage=GameImport.Stage.DONE)
    return scrubber


def erase(club: Club, player: Player, scrubber: Scrubber) -> None:
    with_nicknames = erase_from_imports(club, player, scrubber)
    # In their own games, a first name or a surname alone is taken to mean them.
    parts = [word for name in with_nicknames.names for word in name.replace(",", " ").split() if len(word) > 2]
    own = Game.objects.filter(club=club, seats__player=player)
    for games, each in ((club.games.all(), scrubber), (own, with_nicknames.also(parts).in_own_affairs())):
        each.clean_rows(games.exclude(title="", remark=""), "title", "remark")
        each.clean_rows(TranscriptEvent.objects.filter(game__in=games).exclude(note=""), "note")
        each.clean_rows(Result.objects.filter(game__in=games).exclude(reason=""), "reason")


BEFORE_CHANGE.append(tell_open_sheets)
ERASERS.append(erase)
FILE_NAMES.append(file_names)
