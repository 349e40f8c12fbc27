"""A paper sheet keeps its recount. A scoresheet whose totals a director rejected loses its bingos and best words."""

from typing import Any

from django.db import migrations, models


def drop_rejected_highlights(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    sent = apps.get_model("games", "Claim").objects.using(alias).filter(seat=None, author=None, is_withdrawn=False)
    latest = {
        claim.game_id: claim for claim in sent.filter(game__file_hash="", game__is_from_paper=False).order_by("pk")
    }
    seats, highlights = (apps.get_model("games", name).objects.using(alias) for name in ("Seat", "Highlights"))
    for game_id, claim in latest.items():
        standing = list(seats.filter(game=game_id).order_by("position").values_list("score", flat=True))
        if not claim.is_open and claim.scores != standing:
            highlights.filter(seat__game=game_id, is_from_sheet=True).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0006_imported_dates_and_lines")]
    operations = [
        migrations.AddField("game", "is_recount_open", models.BooleanField(default=False)),
        migrations.AddField("game", "recount", models.JSONField(null=True)),
        migrations.RunPython(drop_rejected_highlights, migrations.RunPython.noop),
    ]
