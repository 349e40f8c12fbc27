from games.queries.paper import paper_path
from games.services.results import Outcome, record_result
from nights.queries.tonight import games_of
from tests.games.test_paper import SHEET, TO_THE_END


def test_a_recount_that_differs_reaches_the_nights_director(tonight, director, client):
    tonight.seat(tonight.ada, tonight.ben)
    game = games_of(tonight.night)[0].game
    record_result(actor=director, game=game, outcome=Outcome.by_score([46, 50]), seen_revision=0)
    assert "See the recount" not in tonight.page()
    client.post(paper_path(game), SHEET | TO_THE_END)
    assert "See the recount" in tonight.page()
