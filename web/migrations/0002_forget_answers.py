from typing import Any

from django.db import migrations


def forget_answers(apps: Any, schema_editor: Any) -> None:
    """They were sealed in another way. The rows stay, so a form that is sent again is still not carried out twice."""
    apps.get_model("web", "Submission").objects.update(answer=None)


class Migration(migrations.Migration):
    dependencies = [("web", "0001_initial")]
    operations = [migrations.RunPython(forget_answers, migrations.RunPython.noop)]
