from django.db.models import CharField

from clubs.models import Club
from web.prepared import Prepared


def test_a_prepared_query_gives_each_run_its_own_rows(club, other_director):
    by_slug = Prepared(lambda slug: Club.objects.filter(slug=slug), CharField)
    assert [[found.slug for found in by_slug(slug)] for slug in ("lantern", "harbour", "' OR ''='")] == [
        ["lantern"],
        ["harbour"],
        [],
    ]
    assert by_slug.first("lantern").pk == club.pk
