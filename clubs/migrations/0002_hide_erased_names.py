"""Someone who was erased while only private clubs shared them stayed public, under the club that erased them."""

from django.apps.registry import Apps
from django.db import migrations

from text.sorting import stored_key


def hide(apps: Apps, schema_editor: object) -> None:
    memberships, words = apps.get_model("clubs", "Membership").objects, apps.get_model("clubs", "NameWord").objects
    erased = memberships.filter(is_erased=True).values("player")
    still_public = memberships.filter(is_erased=False, club__is_public=True).values("player")
    players = apps.get_model("clubs", "Player").objects.filter(pk__in=erased).exclude(pk__in=still_public)
    for player in players.exclude(privacy="hidden"):
        number = str(player.id.int % 90_000 + 10_000)
        player.privacy, player.name, player.search_name = "hidden", f"#{number}", number
        player.sort_name = stored_key(player.name)
        player.save()
        words.filter(player=player).delete()
        words.create(player=player, key=number.encode().hex(), backwards=number[::-1].encode().hex())


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [migrations.RunPython(hide, migrations.RunPython.noop)]
