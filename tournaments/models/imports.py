from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, User
from tournaments.models.tournaments import Tournament
from web.texts import Whose, code, free_text, personal


class Import(models.Model):
    """An upload on its way in: read by one job, settled by a director, stored by another."""

    class Stage(models.TextChoices):
        READING = "reading"
        PREVIEW = "preview"
        STORING = "storing"
        DONE = "done"
        UNDONE = "undone"

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    name = free_text(_("File name"), models.CharField(max_length=200))  # Of its files.
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.READING)
    archive = models.BinaryField()  # A zip of the uploads, emptied at the end.
    answers = personal(models.JSONField(default=dict))  # To the reader's questions.
    preview = personal(models.JSONField(default=dict))  # See `queries.previews`. Emptied at the end.
    choices = personal(models.JSONField(default=dict))  # What the director confirmed.
    # If it was stored as nights: what was settled, by digests of the questions and names, for the book's next upload.
    settled = code(models.JSONField(default=dict))
    added_players = code(models.JSONField(default=list))
    changed_members = personal(models.JSONField(default=dict))  # What undoing needs; see `services.rosters`.
    at = models.DateTimeField(default=timezone.now)
    stored_at = models.DateTimeField(null=True)  # It stays after an undo, which tells that from a discarded upload.

    TEXTS = Whose(club="club")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def subject(self) -> str:
        return f"import:{self.pk}"


class ImportedEvent(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="source")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="events")
    # Of its players and games, however they were written.
    fingerprint = code(models.CharField(max_length=64, db_index=True))
    # What tsh's files held that Tilehall has no use for, but writes back: settings, and by entrant their id and tags.
    settings = personal(models.JSONField(default=dict))
    extras = personal(models.JSONField(default=dict))


class TableLayout(models.Model):
    """How a club's director said that tables with one heading are read."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="table_layouts")
    heading = code(models.CharField(max_length=64))  # A digest of its cells.
    kind = code(models.CharField(max_length=10))
    meanings = code(models.JSONField())  # By column.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "heading"], name="one_layout_for_a_heading")]
