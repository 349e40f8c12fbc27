import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from jobs.polling import run_queued
from ratings.models import Rating


@pytest.mark.parametrize("migration", ["0002_rate_again", "0005_follow_wins"])
def test_stored_pools_are_rated_again_on_upgrade(season, migration):
    right = season.ratings()
    Rating.objects.update(rating=1)
    loader = MigrationExecutor(connection).loader
    step = loader.get_migration("ratings", migration).operations[-1]
    step.code(loader.project_state().apps, None)
    run_queued()
    assert season.ratings() == right
