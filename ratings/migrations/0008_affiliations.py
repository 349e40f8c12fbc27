"""A club is affiliated to each association whose pool it uses, or has had an event rated in."""

from django.apps.registry import Apps
from django.db import migrations


def affiliate(apps: Apps, schema_editor: object) -> None:
    uses = apps.get_model("ratings", "PoolClub").objects.filter(is_accepted=True)
    periods = apps.get_model("ratings", "Period").objects.order_by()
    pairs = {pair for rows in (uses, periods) for pair in rows.values_list("pool__club", "club").distinct()}
    affiliations = apps.get_model("clubs", "Affiliation").objects
    for association, club in pairs:
        if association != club:
            affiliations.create(association_id=association, club_id=club)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0007_out_of_the_log"), ("clubs", "0013_affiliations")]
    operations = [migrations.RunPython(affiliate, migrations.RunPython.noop)]
