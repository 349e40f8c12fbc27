"""Finding games in the log."""

from typing import Any

from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Concat

from games.models import Game


def log_subjects(games: QuerySet[Game]) -> QuerySet[Any]:
    """A subquery of the subjects under which changes to these games' sheets are logged."""
    return games.annotate(subject=Concat(Value("game:"), "pk", output_field=CharField())).values("subject")
