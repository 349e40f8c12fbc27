"""Importing GCG files: one job reads them, a director says who the names are, and another job stores them."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import AuditEntry, Club, User
from clubs.services.players import add_players
from clubs.services.visitors import enrol_visitors
from games.gcg.checking import Replay, kind_of
from games.gcg.guessing import check
from games.gcg.recording import record_of
from games.gcg.records import KEPT_PRAGMAS, LARGEST_FILE, GcgError, GcgEvent, GcgRecord
from games.models import Game, GameImport, Result, TranscriptEvent
from games.queries.sheets import sheet_of
from games.rule_descriptions import sentence_for
from games.rules.turns import TurnKind
from games.scores import check_scores
from games.services.games import open_game
from games.services.highlights import derive_highlights
from games.services.moves import ENDINGS
from games.services.results import LockedGame, Outcome, append_result, changing_game, changing_games
from jobs.kinds import Attempt, JobFailed
from jobs.models import Job
from jobs.services import queue
from text import archives
from text.archives import Room, members
from text.limits import LARGEST_UPLOAD
from text.names import one_line
from web.refusals import BadInput, Conflict, Refusal, TooLarge

READ, STORE = "games.read", "games.store"
REPORT_EVERY = 20
SHORTEST_NICKNAME = 3  # A shorter one would be mistaken for a word or a square.


def names_in(record: GcgRecord) -> list[str]:
    """Full names, or nicknames where those do not tell the players apart."""
    full = [one_line(player.name or player.nickname.replace("_", " ")) for player in record.players]
    return (
        full if len(set(full)) == len(full) and all(full) else [one_line(player.nickname) for player in record.players]
    )


def error_sentence(error: GcgError) -> str:
    first = _("Line %(line)d: %(reason)s") % {"line": error.line, "reason": one_line(sentence_for(error.cause), 400)}
    return f"{first} {error_sentence(error.later)}" if error.later else first


@transaction.atomic
def begin_import(
    *, actor: User, club: Club, uploads: Sequence[tuple[str, bytes]], tile_set: str = "", played_on: date | None = None
) -> GameImport:
    require_director(actor, club)
    if sum(len(data) for _name, data in uploads) > LARGEST_UPLOAD:
        raise TooLarge("upload_too_large", _("An upload can be at most 30 MB."), field="files")
    batch = GameImport.objects.create(
        club=club, author=actor, archive=archives.pack(uploads), tile_set=tile_set, played_on=played_on
    )
    queue(READ, {"import": batch.pk}, club_id=club.pk, subject=batch.subject)
    return batch


def files_with_progress(batch: GameImport, attempt: Attempt) -> Iterator[tuple[str, bytes]]:
    def failure(detail: str) -> JobFailed:
        GameImport.objects.filter(pk=batch.pk).update(archive=b"", stage=GameImport.Stage.DONE)
        return JobFailed(detail)

    try:
        count = sum(1 for _file in game_files(archives.unpack(bytes(batch.archive))))
    except archives.BadArchive as error:
        raise failure(_("%(name)s is damaged, locked or not a zip file.") % {"name": error.args[0]}) from None
    except archives.ArchiveTooLarge:
        raise failure(_("An archive can hold at most 10,000 files and 200 MB.")) from None
    if not count:
        raise failure(_("There is no .gcg file in the upload."))
    for done, file in enumerate(game_files(archives.unpack(bytes(batch.archive)))):
        if done % REPORT_EVERY == 0:
            attempt.report(done / count)
        yield file


def read_files(attempt: Attempt) -> None:
    batch = GameImport.objects.get(pk=attempt.payload["import"])
    files = []
    for name, data in files_with_progress(batch, attempt):
        found: dict[str, Any] = {"name": one_line(name)}
        try:
            game = check(data, batch.tile_set, batch.encoding)
            check_scores(names_in(game.record), game.final_totals)
            found |= {"names": names_in(game.record), "differences": len(game.discrepancies)}
            found["warnings"] = list(map(error_sentence, game.warnings[:2] + game.warnings[2:][-1:]))
        except GcgError as error:
            found["error"] = error_sentence(error)
        except Refusal as refusal:
            found["error"] = refusal.detail
        found["is_ascii"] = data.isascii()
        files.append(found)
    with attempt.finishing():
        batch.files, batch.stage = files, GameImport.Stage.MATCHING
        # A file with unusual letters may yet be read in another encoding.
        if all("error" in found and found["is_ascii"] for found in files):
            batch.stage, batch.archive = GameImport.Stage.DONE, b""
        batch.save()


@transaction.atomic
def choose_encoding(*, actor: User, batch: GameImport, encoding: str) -> None:
    """The files are read again."""
    require_director(actor, batch.club)
    waiting = GameImport.objects.filter(pk=batch.pk, stage=GameImport.Stage.MATCHING)
    if not waiting.update(encoding=encoding, stage=GameImport.Stage.READING):
        raise Conflict("import_begun", _("These games are being imported already."))
    queue(READ, {"import": batch.pk}, club_id=batch.club_id, subject=batch.subject)


def names_to_match(batch: GameImport) -> list[str]:
    return sorted({name for found in batch.files for name in found.get("names", ())})


@transaction.atomic
def match_players(*, actor: User, batch: GameImport, matches: Mapping[str, UUID | str]) -> Job:
    """Each name in the files is a member's id, or the name of a member to be added."""
    require_director(actor, batch.club)
    batch = GameImport.objects.select_for_update().defer("archive").get(pk=batch.pk)
    if batch.stage != GameImport.Stage.MATCHING:
        raise Conflict("import_begun", _("These games are being imported already."))
    for found in batch.files:
        if len({matches[name] for name in found.get("names", ())}) < len(found.get("names", ())):
            raise BadInput("player_twice", f"{found['name']}: {_('The same player is in two seats.')}")
    enrol_visitors(
        actor, batch.club, (match for match in matches.values() if isinstance(match, UUID)), join_today=False
    )
    new = sorted({match for match in matches.values() if isinstance(match, str)})
    added = dict(
        zip(new, add_players(actor=actor, club=batch.club, names=new, field="", join_today=False), strict=True)
    )
    batch.players = {name: str(added[to].pk if isinstance(to, str) else to) for name, to in matches.items()}
    batch.stage, batch.author = GameImport.Stage.STORING, actor
    batch.save(update_fields=["players", "stage", "author"])
    return queue(STORE, {"import": batch.pk}, club_id=batch.club_id, subject=batch.subject)


def keep_nicknames(batch: GameImport, record: GcgRecord, players: Sequence[UUID]) -> None:
    """A file's notes may call its players by these, so hiding and erasing must know them."""
    for competitor, player in zip(record.players, players, strict=True):
        if len(nickname := one_line(competitor.nickname)) >= SHORTEST_NICKNAME:
            batch.players.setdefault(nickname, str(player))


def store_files(attempt: Attempt) -> None:
    """Each game commits alone, so that results are not kept waiting; a rerun finds those that are stored."""
    batch = GameImport.objects.get(pk=attempt.payload["import"])
    if batch.author is None:
        raise JobFailed(_("Sign in first."))
    for found, (_name, data) in zip(batch.files, files_with_progress(batch, attempt), strict=True):
        if "error" not in found:
            players = [UUID(batch.players[name]) for name in found["names"]]
            try:
                played = check(data, batch.tile_set, batch.encoding, with_turns=True)
                game = store_game(actor=batch.author, club=batch.club, played=played, players=players, batch=batch)
                found["game"] = game.pk
                keep_nicknames(batch, played.record, players)
            except Refusal as refusal:
                found["error"] = refusal.detail
    with attempt.finishing():
        added = set(batch.games.values_list("pk", flat=True))
        if added:
            about = {"import": batch.pk, "count": len(added)}
            audit.record(batch.author, batch.club, "games.imported", subject=batch.subject, about=about)
        for found in batch.files:
            found["is_copy"] = "game" in found and found["game"] not in added
            added.discard(found.get("game"))
        batch.stage, batch.archive = GameImport.Stage.DONE, b""
        batch.save()


def what_undo_deletes(entry: AuditEntry) -> str:
    return _("Games to be deleted, with any corrections made since: %(count)d.") % dict(entry.about)


def hash_of(players: Sequence[UUID], events: Sequence[GcgEvent]) -> str:
    return hashlib.sha256(repr((list(map(str, players)), list(map(tuple, events)))).encode()).hexdigest()


def imported_already(club: Club, record: GcgRecord, players: Sequence[UUID]) -> Game | None:
    """A download has the lines for any racks that its game's file left uncounted, and is still the same game."""
    events = record.events
    shorter = [
        hash_of(players, events[:-count])
        for count in (1, 2)
        if all(kind_of(event) in (TurnKind.OUT, TurnKind.RACK) for event in events[-count:])
    ]
    is_same = Q(file_hash=hash_of(players, events)) | Q(file_hash__in=shorter, seats__place__isnull=False)
    return club.games.filter(is_same).first()


def kept_here(club: Club, played: Replay, players: Sequence[UUID]) -> Game | None:
    """The game on one of the club's own scoresheets that a file is a copy of."""

    def moves(record: GcgRecord, seated: Sequence[UUID]) -> list[tuple[UUID, str, str, int]]:
        # Racks and exchanged tiles are missing from a file that was saved before the end.
        return [(seated[event.seat], event.where, event.where and event.what, event.score) for event in record.events]

    first = next((turn for turn in played.turns if turn.kind is TurnKind.PLAY), None)
    if first is None:
        return None
    games = club.games.filter(file_hash="", seats__player=players[0], events__move=f"{first.where} {first.tiles}")
    wanted = moves(record_of(names_in(played.record), played.turns), players)
    for sheet in map(sheet_of, games.distinct()):
        seated = [seat.player_id for seat in sheet.seats]
        if set(seated) == set(players) and moves(record_of(sheet.names, sheet.turns), seated) == wanted:
            return sheet.game
    return None


def transcript_of(game: Game, record: GcgRecord) -> list[TranscriptEvent]:
    rows = [
        TranscriptEvent(
            game=game,
            move=f"{event.where} {event.what}".strip(),
            rack=event.rack.replace("\0", ""),
            announced=event.score,
            seat=event.seat,
            total=event.total,
            note=record.notes.get(number, "").replace("\0", ""),
        )
        for number, event in enumerate(record.events, 1)
    ]
    for after, seat, how in reversed(record.departures):
        rows.insert(after, TranscriptEvent(game=game, move=how.value, seat=seat))
    for number, row in enumerate(rows, 1):
        row.number = number
    return rows


def store_game(
    *, actor: User, club: Club, played: Replay, players: Sequence[UUID], batch: GameImport | None = None
) -> Game:
    """The same moves by the same players are stored once, however often they are sent."""
    require_director(actor, club)
    with changing_games(club):
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        record = played.record
        file_hash = hash_of(players, record.events)
        if known := imported_already(club, record, players) or kept_here(club, played, players):
            return known
        game = open_game(actor, club, played.rules, players)
        game.source = batch
        game.file_hash, game.first_seat = file_hash, record.events[0].seat if record.events else 0
        game.words_name, game.words_hash = one_line(record.pragmas.get("#lexicon", "")), ""
        game.title, game.remark = one_line(record.pragmas.get("#title", "")), record.notes.get(0, "").replace("\0", "")
        kept = [f"{name} {one_line(record.pragmas[name], 2000)}" for name in KEPT_PRAGMAS if name in record.pragmas]
        game.file_lines = "\n".join(kept + [f"#rack{seat + 1} {rack}" for seat, (_line, rack) in record.racks.items()])
        game.played_on = (batch and batch.played_on) or game.played_on
        game.save()
        TranscriptEvent.objects.bulk_create(transcript_of(game, record))
        with changing_game(game) as locked:
            derive_highlights(locked.seats, played.rules, played.turns, is_over=True)
            store_result(actor, locked, played)
        return game


def store_result(actor: User, locked: LockedGame, played: Replay) -> None:
    if played.is_finished:
        ending = ENDINGS[played.walkover] if played.walkover else Result.Ending.PLAYED
        append_result(locked, Outcome(played.final_totals, played.places, ending), author=actor)


def game_files(uploads: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    """Of a zip, only the files that could be games."""
    room = Room()
    for name, data in uploads:
        if data.startswith(b"PK") or name.lower().endswith(".zip"):
            yield from members(name, data, (".gcg", ".txt"), LARGEST_FILE, room)
        else:
            yield name, data[: LARGEST_FILE + 1]
