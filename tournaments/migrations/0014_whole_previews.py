from typing import Any

from django.db import migrations

LACKING = {
    "tables": [],
    "problem": "",
    "changes": [],
    "is_played": False,
    "written_date": None,
    "overlaps": {},
    "undated_events": {},
    "lines_read": [],
    "has_unusual_table": False,
    "is_cut_short": False,
    "unusual_words": "",
}


def fill_previews(apps: Any, schema_editor: Any) -> None:
    """An upload that waits to be confirmed gets the parts that an earlier release did not keep."""
    for batch in apps.get_model("tournaments", "Import").objects.filter(stage="preview").defer("archive"):
        batch.preview = LACKING | batch.preview
        batch.save(update_fields=["preview"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0013_constraints")]
    operations = [migrations.RunPython(fill_previews, migrations.RunPython.noop)]
