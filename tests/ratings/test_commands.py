import json
import random
from datetime import date

import pytest

from ratings.systems.backtest import forecasts, score
from ratings.systems.catalogue import SYSTEMS
from tests.tournaments.formats.samples import workbook
from tilehall.cli import backtest, rate
from tournaments.formats.history import read_history
from tournaments.formats.remarks import FormatError

HEADING = "date,event,division,round,player1,score1,player2,score2"


def invented_rows():
    dice, rows = random.Random(1), []
    for day in range(1, 5):
        for event in "XY":
            came = dice.sample(range(6 + 2 * day), 6)
            for round_ in range(1, 11):
                one, two = dice.sample(came, 2)
                scores = dice.sample(range(300, 500), 2)
                rows.append([f"2020-01-0{day}", event, "A", round_, f"P{one}", scores[0], f"P{two}", scores[1]])
    return rows


@pytest.fixture
def predict(tmp_path):
    def run(rows, system):
        history, out = tmp_path / "history.csv", tmp_path / "out.csv"
        history.write_text("\n".join([HEADING, *(",".join(map(str, row)) for row in rows)]))
        assert backtest.main([str(history), "--system", system, "--predictions", str(out)]) == 0
        heading, *chances = out.read_text().splitlines()
        assert (heading, len(chances)) == ("p1_wins", len(rows))
        return chances

    return run


@pytest.mark.parametrize("system", SYSTEMS)
def test_changing_a_dates_scores_changes_no_prediction_on_or_before_it(predict, system):
    rows = invented_rows()
    changed = [[*row[:5], row[7] + 90, row[6], row[5]] if row[0] == "2020-01-03" else row for row in rows]
    before, after = predict(rows, system), predict(changed, system)
    assert before[:60] == after[:60]
    assert before[60:] != after[60:]


def test_a_prediction_does_not_read_the_days_other_pairings(predict):
    rows = invented_rows()
    assert predict([*rows, *[rows[-1]] * 5], "tilehall")[:80] == predict(rows, "tilehall")


def test_predictions_keep_the_order_of_a_file_that_is_not_in_order_of_date(predict):
    rows = invented_rows()
    chances = predict(rows, "tilehall")
    assert predict(rows[40:] + rows[:40], "tilehall") == chances[40:] + chances[:40]


def test_tilehall_predicts_the_real_history(corpus):
    events = read_history((corpus / "ratings/history.csv").read_bytes())
    scored = score(forecasts(SYSTEMS["tilehall"], events), date(2012, 1, 1).toordinal())
    assert scored.games == 45_825
    assert scored.log_loss <= 0.6288


def test_a_spreadsheets_history_is_read():
    content = "Our games\r\nDate;Player1;Score1;Player2;Score2\r\n2020/01/31;Zoë;400.0;b;350\r\n;;;;\r\n"
    [event] = read_history(content.encode("utf-16"))
    assert (event.day, event.games[0][:5]) == (date(2020, 1, 31).toordinal(), ("Zoë", "b", 400, 350, 1))


def test_a_history_whose_dates_could_be_either_is_asked_about():
    content = "Дата;Игрок 1;Очки 1;Игрок 2;Очки 2\n01/02/2024;Аня;400;Боря;350\n".encode("cp1251")
    with pytest.raises(FormatError, match=r"--dates dmy \(01/02/2024 = 2024-02-01\) or mdy"):
        read_history(content)
    assert [read_history(content, order)[0].day for order in ("dmy", "mdy")] == [
        date(2024, 2, 1).toordinal(),
        date(2024, 1, 2).toordinal(),
    ]


def test_a_history_can_be_a_workbook():
    [event] = read_history(workbook([HEADING.split(","), [date(2020, 1, 31), "X", "A", 3, "a", 400, "b", 350]]))
    assert (event.day, event.games[0][:6]) == (date(2020, 1, 31).toordinal(), ("a", "b", 400, 350, 1, 3))


def test_a_bad_history_names_its_line(tmp_path, capsys):
    (path := tmp_path / "bad.csv").write_text(f"{HEADING}\n2020-01-01,X,A,1,a,400,b,3OO\n")
    assert backtest.main([str(path), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["reason"] == "line 2: '3OO' is not a whole number"


def test_rate_goes_on_after_a_bad_file(tmp_path, capsys):
    good = {"players": [{"id": "a", "rating": 1500}, {"id": "b"}, {"id": "c"}], "games": [[1, "a", 300, "b", 400]]}
    cases = [[], {**good, "system": "wespa"}, {**good, "games": [[1, "a", 1, "z", 0]]}, good]
    for number, case in enumerate(cases):
        (tmp_path / f"{number}.json").write_text(json.dumps(case))
    assert rate.main(["--json", *(str(tmp_path / f"{number}.json") for number in (9, 0, 1, 2, 3))]) == 1
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["status"] for line in lines] == ["invalid"] * 4 + ["ok"]
    assert "z, who is not among the players" in lines[3]["reason"]
    assert lines[4]["ratings"]["a"]["rating"] < 1500
    assert lines[4]["ratings"]["c"] == {"rating": None}
