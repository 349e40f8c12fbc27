"""From an upload, through its preview and the director's answers, to the job that stores it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import IO, Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import names
from clubs.access import require_director
from clubs.models import Club, User
from jobs.kinds import Attempt, JobFailed
from jobs.models import Job
from jobs.services import queue
from text import archives
from text.limits import LARGEST_UPLOAD
from text.names import name_key, one_line
from tournaments.files.night_store import NIGHTS, TOURNAMENTS
from tournaments.files.queries.previews import kept_preview, preview_of
from tournaments.formats.dates import is_ahead
from tournaments.formats.events import Reading
from tournaments.formats.remarks import FormatError
from tournaments.formats.uploads import read_upload
from tournaments.lists.kept import Preview
from tournaments.lists.remarks import told
from tournaments.lists.roster_changes import drop_unusable_details
from tournaments.lists.services.layouts import remember_layouts, with_layout_answers
from tournaments.lists.tables import answers_of, remembered_by
from tournaments.models import Import
from tournaments.planning.services.plan import check_rounds
from web.refusals import BadInput, Conflict, TooLarge

READ, STORE, SWEEP = "tournaments.read_import", "tournaments.store_import", "tournaments.sweep_import"
HAND_OVER = "tournaments.hand_over_import"
NEW, RENAME = "new", "rename:"


@dataclass(frozen=True, slots=True)
class Choices:
    # For each doubtful name, NEW or a member's id. With RENAME before the id, the member takes that name.
    players: Mapping[str, str] = field(default_factory=dict)
    name: str = ""  # Of a lone event.
    rounds: int | None = None  # Of a lone event. With more than were played, it can be continued.
    dated: date | None = None  # Of a lone event, of events that have none and are not in `dates`, or of a rating list.
    dates: Mapping[str, date] = field(default_factory=dict)  # By the keys of the preview's `undated_events`.
    is_rated: bool = True
    is_public: bool = True
    label: str = ""  # Keeps a list as a federation's ratings, and adds no members.
    with_overlaps: bool = False  # Otherwise the events that the club has in another state are left out.
    store_as: str = ""  # TOURNAMENTS or NIGHTS. With neither, a club's book is stored as nights.
    games: Mapping[str, str] = field(default_factory=dict)  # An answer for each key of the book's `doubts`.


@transaction.atomic
def begin_import(*, actor: User, club: Club, files: Iterable[IO[bytes]]) -> Import:
    require_director(actor, club)
    uploads, room = [], LARGEST_UPLOAD + 1
    for file in files:
        uploads.append((one_line(file.name), file.read(room)))
        room -= len(uploads[-1][1])
    if not room:
        raise TooLarge("upload_too_large", _("An upload can be at most 30 MB."), field="files")
    name = one_line(", ".join(name for name, _data in uploads))
    batch = Import.objects.create(club=club, author=actor, name=name, archive=archives.pack(uploads))
    queue_for(batch, READ)
    return batch


def queue_for(batch: Import, kind: str) -> Job:
    return queue(kind, {"import": batch.pk}, club_id=batch.club_id, subject=batch.subject)


def last_job(batch: Import) -> Job:
    return Job.objects.filter(subject=batch.subject).latest("created_at")


def failure(batch: Import, error: FormatError) -> JobFailed:
    return JobFailed(one_line(f"{error.file or batch.name}: {told(error.remark)}", 600))


def settled_by(club: Club) -> dict[str, str]:
    """What it has answered about its book, in the imports that stand."""
    done = club.imports.filter(stage=Import.Stage.DONE).exclude(settled={}).order_by("stored_at")
    return {digest: answer for settled in done.values_list("settled", flat=True) for digest, answer in settled.items()}


def reading_of(batch: Import, *, for_preview: bool = False) -> Reading:
    uploads = archives.unpack(bytes(batch.archive))
    today = batch.at.date()  # Not the day of each reading, so that its questions stay the same.
    try:
        reading = read_upload(
            uploads,
            batch.answers,
            remembered_by(batch.club),
            for_preview=for_preview,
            today=today,
            earlier_answers=settled_by(batch.club),
        )
    except FormatError as error:
        raise failure(batch, error) from None
    drop_unusable_details(reading)
    return reading


def read_import(attempt: Attempt) -> None:
    waiting = Import.objects.filter(pk=attempt.payload["import"], stage=Import.Stage.READING)
    preview = None
    if batch := waiting.select_related("club").first():
        try:
            reading = reading_of(batch, for_preview=True)
        except JobFailed:
            waiting.update(archive=b"")
            raise
        attempt.report(0.5)
        waiting.update(answers=reading.answers)  # With those that it had given before.
        preview = preview_of(batch.club, reading)
        if reading.problem and not reading.is_layout_in_doubt:
            # The job says what is wrong, and the director may still say that the table is laid out otherwise.
            waiting.update(preview=preview, stage=Import.Stage.PREVIEW)
            raise failure(batch, reading.problem)
    with attempt.finishing():
        waiting.update(preview=preview or {}, stage=Import.Stage.PREVIEW)


def read_others_again(batch: Import) -> None:
    """An import that is stored or undone changes what the club's waiting previews would add."""
    waiting = batch.club.imports.filter(stage=Import.Stage.PREVIEW, preview__problem="").exclude(pk=batch.pk)
    for other in waiting.select_for_update(skip_locked=True).only("club"):
        Import.objects.filter(pk=other.pk).update(stage=Import.Stage.READING)
        queue_for(other, READ)


def lock_preview(actor: User, batch: Import) -> Import:
    require_director(actor, batch.club)
    batch = Import.objects.select_for_update().defer("archive").get(pk=batch.pk)
    if batch.stage != Import.Stage.PREVIEW:
        raise Conflict("no_preview", _("This import is not waiting for you."))
    return batch


@transaction.atomic
def answer_questions(*, actor: User, batch: Import, answers: Mapping[str, str]) -> Job:
    """The upload is read again."""
    batch = lock_preview(actor, batch)
    standing, of_layout = with_layout_answers(batch.answers, answers, kept_preview(batch)["tables"])
    if any(
        answers[other] not in kept_preview(batch)["questions"].get(other, ()) for other in answers.keys() - of_layout
    ):
        raise BadInput("unknown_answer", _("Choose one of the answers offered."))
    batch.answers, batch.stage = standing, Import.Stage.READING
    batch.save(update_fields=["answers", "stage"])
    return queue_for(batch, READ)


def check_not_ahead(day: date | None, club: Club) -> None:
    """Results or a list with a date in the future would stand as the present ratings until that day."""
    if day and is_ahead(day, club.today()):
        raise BadInput("date_ahead", _("That date is still to come. Check the year."), field="dated")


def imported_already() -> Conflict:
    return Conflict("imported_already", _("Everything in this file has been imported already."))


def usual_store(preview: Preview, *, is_public: bool = True) -> str:
    """A night is as public as its club, so results that are to be private are kept as tournaments."""
    return NIGHTS if is_public and "book" in preview and preview["book"]["is_likely"] else TOURNAMENTS


def adds_to_nights(preview: Preview) -> bool:
    book = preview.get("book")
    may_rename = any(member.get("may_rename") for doubt in preview["doubts"] for member in doubt["members"])
    if not book:
        return False
    changes_members = book["new_members"] or preview["changes"] or may_rename
    return bool(book["new_games"] or book["new_highlights"] or book["doubts"] or changes_members)


def events_left_out(preview: Preview, choices: Choices) -> list[str]:
    if not (preview["is_list"] or preview["event_count"]):
        raise imported_already()
    left_out = [] if choices.with_overlaps else list(preview["overlaps"])
    if left_out and len(left_out) == preview["event_count"]:
        detail = _("The club has these games already, in %(name)s.") % preview["overlaps"][left_out[0]]
        raise Conflict("games_overlap", detail, field="with_overlaps")
    return left_out


def check_nights(batch: Import, preview: Preview, choices: Choices) -> None:
    club = Club.objects.select_for_update(no_key=True).get(pk=batch.club_id)
    if "book" not in preview:
        raise BadInput("not_a_book", _("Only a table of dated games can be stored as club nights."), field="store_as")
    if club.is_public and not choices.is_public:
        detail = _("A club night is as public as its club. To keep these games private, store them as tournaments.")
        raise BadInput("nights_are_public", detail, field="is_public")
    if not adds_to_nights(preview):
        raise imported_already()
    for doubt in preview["book"]["doubts"]:
        if choices.games.get(doubt["key"]) not in doubt["answers"]:
            raise BadInput("game_unsettled", _("Say what to do with %(game)s.") % {"game": doubt["in_file"][0]})
    if (preview["book"]["last_day"] or "") > club.today().isoformat():
        raise BadInput("date_ahead", _("That date is still to come. Check the year."))
    if any(not last_job(other).is_over for other in club.imports.filter(stage=Import.Stage.STORING).defer("archive")):
        raise Conflict("import_under_way", _("Another file is being imported. Try again when that is done."))


@transaction.atomic
def confirm_import(*, actor: User, batch: Import, choices: Choices) -> Job:
    batch = lock_preview(actor, batch)
    preview = kept_preview(batch)
    if preview["unanswered"]:
        raise Conflict("questions_open", _("Answer the questions about the file first."))
    if preview["problem"]:
        raise Conflict("unreadable", preview["problem"])
    store_as, left_out = choices.store_as or usual_store(preview, is_public=choices.is_public), []
    if store_as == NIGHTS:
        check_nights(batch, preview, choices)
    else:
        left_out = events_left_out(preview, choices)
    members, new_names = dict(preview["members"]), {}
    for doubt in preview["doubts"]:
        chosen = choices.players.get(doubt["name"], "")
        if chosen in (RENAME + member["id"] for member in doubt["members"] if member.get("may_rename")):
            chosen = chosen.removeprefix(RENAME)
            new_names[chosen] = doubt["name"]
        if chosen not in (NEW, *(member["id"] for member in doubt["members"])):
            raise BadInput("name_unsettled", _("Say who %(name)s is.") % {"name": doubt["name"]})
        members |= {} if chosen == NEW else {name_key(doubt["name"]): chosen}
    label = (choices.label or preview["federation"]) if preview["is_list"] else ""
    dated = choices.dated.isoformat() if choices.dated else preview["dated"]
    dates = {key: day for key, day in choices.dates.items() if key in preview["undated_events"]}
    if not dated and (preview["undated"] > len(dates) or label):
        raise BadInput("date_missing", _("The file has no date, so one is needed."), field="dated")
    if dated != preview["written_date"] and (label or preview["is_played"]):
        check_not_ahead(choices.dated, batch.club)
    if preview["is_played"]:
        check_not_ahead(max(dates.values(), default=None), batch.club)
    if choices.rounds is not None:
        check_rounds(choices.rounds)
    settled: dict[str, Any] = {"players": members, "dated": dated, "label": label and names.tidy(label, field="label")}
    settled |= {"name": choices.name and names.tidy(choices.name), "left_out": left_out, "new_names": new_names}
    settled["store_as"] = store_as
    settled["dates"] = {key: day.isoformat() for key, day in dates.items()}
    batch.choices = asdict(choices) | settled
    batch.stage, batch.author = Import.Stage.STORING, actor
    # The job reads the upload again, and must lay it out as it was shown, whatever the club remembers by then.
    for table in preview["tables"]:
        batch.answers |= answers_of(table)
    remember_layouts(batch.club, preview["tables"])
    batch.save(update_fields=["answers", "choices", "stage", "author"])
    return queue_for(batch, STORE)


@transaction.atomic
def discard_import(*, actor: User, batch: Import) -> None:
    """Drop an upload that has not been stored, with whatever a failed attempt left behind."""
    require_director(actor, batch.club)
    batch = Import.objects.select_for_update().defer("archive").get(pk=batch.pk)
    if batch.stage == Import.Stage.DONE or (batch.stage == Import.Stage.STORING and not last_job(batch).is_over):
        raise Conflict("no_preview", _("This import is not waiting for you."))
    Import.objects.filter(pk=batch.pk).update(stage=Import.Stage.UNDONE, archive=b"", preview={}, choices={})
    queue_for(batch, SWEEP)
