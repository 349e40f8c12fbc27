from tournaments.repairs.scores import add_penalty
from tournaments.reports.spreadsheets import lines, places


def test_a_players_spreads_on_the_scorecards_add_up_to_the_standings(event):
    open_ = event(2)
    open_.play(1)
    add_penalty(**open_.by, entrant=open_.entrant("A"), number=1, spread=-30, reason="Late")
    [spread] = [row[-1] for row in places(open_.tournament) if row[2] == "A"]
    assert sum(row[-1] for row in lines(open_.tournament) if row[1] == "A") == spread
