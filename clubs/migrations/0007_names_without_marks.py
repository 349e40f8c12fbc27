"""Players' names could hold direction marks, which turn round the text that follows them on a page."""

from django.apps.registry import Apps
from django.db import migrations

from text.names import fold, search_words, without_unseen
from text.sorting import stored_key


def drop_marks(apps: Apps, schema_editor: object) -> None:
    players, words = apps.get_model("clubs", "Player").objects, apps.get_model("clubs", "NameWord").objects
    names = players.values_list("pk", "full_name")
    for pk in [pk for pk, name in names.iterator() if without_unseen(name) != name]:
        player = players.get(pk=pk)
        player.full_name = " ".join(without_unseen(player.full_name).split()) or "?"
        player.name = " ".join(without_unseen(player.name).split()) or "?"
        player.full_search_name = fold(player.full_name)
        player.search_name = fold(player.name)
        player.sort_name = stored_key(player.name)
        player.save()
        words.filter(player=player).delete()
        for word in {word[:30] for word in search_words(player.search_name)}:
            words.create(player=player, key=word.encode().hex(), backwards=word[::-1].encode().hex())


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_keep_letters")]

    operations = [migrations.RunPython(drop_marks, migrations.RunPython.noop)]
