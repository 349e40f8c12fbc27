from tournaments.rounds import urls as rounds
from tournaments.setup import urls as setup
from tournaments.standings import urls as standings

app_name = "tournaments"
urlpatterns = [*setup.PUBLIC, *rounds.PUBLIC, *standings.PUBLIC]
