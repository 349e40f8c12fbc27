"""Why an event was sent back was known only from the log, and is now stored."""

from django.apps.registry import Apps
from django.db import migrations


def from_the_log(apps: Apps, schema_editor: object) -> None:
    periods = apps.get_model("ratings", "Period").objects.filter(hold="sent_back")
    sent_back = apps.get_model("clubs", "AuditEntry").objects.filter(action="period.sent_back").order_by("pk")
    for club, subject, reason in sent_back.values_list("club", "subject", "reason"):
        periods.filter(club=club, subject=subject).update(hold_reason=reason)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0006_what_is_meant"), ("clubs", "0012_out_of_the_log")]

    operations = [
        migrations.RunPython(from_the_log, migrations.RunPython.noop),
    ]
