from tournaments.dialogs import urls as dialogs
from tournaments.files import urls as files
from tournaments.planning import urls as planning
from tournaments.rounds import urls as rounds
from tournaments.setup import urls as setup
from tournaments.standings import urls as standings

urlpatterns = [*setup.API, *planning.API, *rounds.API, *standings.API, *files.API, *dialogs.API]
