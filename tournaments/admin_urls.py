"""The director's pages, under /admin/."""

from tournaments.dialogs import urls as dialogs
from tournaments.files import urls as files
from tournaments.planning import urls as planning
from tournaments.repairs import urls as repairs
from tournaments.rounds import urls as rounds
from tournaments.setup import urls as setup
from tournaments.standings import urls as standings

urlpatterns = [
    *setup.ADMIN,
    *planning.ADMIN,
    *rounds.ADMIN,
    *standings.ADMIN,
    *repairs.ADMIN,
    *files.ADMIN,
    *dialogs.ADMIN,
]
