"""Results as they come in emails and chats, with labels before the games and other figures around them."""

import pytest

from tests.tournaments.formats.samples import played, read

ONE, TWO = "Ada Quill 412 Ben Marrow 377", "Dee Wren 401 Cleo Tansy 366"


@pytest.mark.parametrize("label", ["Table 1:", "Board 2 -", "Game 1:", "G1", "1.", "2)", "R1", "Round 1, table 3:"])
@pytest.mark.parametrize("second", ["{label} {game}", "{game}"])
def test_a_label_before_a_game_is_no_part_of_it(label, second):
    reading = read("mail.txt", f"{label} {ONE}\n{second.format(label=label, game=TWO)}", kind="games")
    assert (played(reading), reading.unanswered) == ([f"- {ONE}", f"- {TWO}"], [])


def test_a_round_before_a_game_is_its_round():
    [division] = read("mail.txt", f"R2 {ONE}\nR1 {TWO}").events[0].divisions
    assert {person.name: list(person.entries) for person in division.people[::2]} == {"Ada Quill": [2], "Dee Wren": [1]}


@pytest.mark.parametrize(
    "stamp", ["{}/03/2023", "{} March 2023:", "[{}/03/2023, 21:05:11] Olive:", "{}/03/23, 9:05 pm - +44 7700 900123:"]
)
def test_a_date_before_a_game_is_its_date(stamp):
    reading = read("chat.txt", f"{stamp.format(14)} {ONE}\n{stamp.format(21)} {TWO}", kind="games")
    assert (played(reading), reading.unanswered) == ([f"2023-03-14 {ONE}", f"2023-03-21 {TWO}"], [])


@pytest.mark.parametrize("line", [f"{ONE}, {TWO}", "Ada Quill 412, Ben Marrow 377; Dee Wren 401, Cleo Tansy 366"])
def test_a_line_can_hold_several_games(line):
    reading = read("mail.txt", line, kind="games")
    assert (played(reading), reading.unanswered) == ([f"- {ONE}", f"- {TWO}"], [])


def test_lines_with_many_scores_do_not_turn_results_into_people():
    reading = read("mail.txt", f"Ada beat Ben 412-377 and Dee 399-350\nAda 200, Ben 180, Cleo 150, Dee 120\n{TWO}")
    assert (played(reading), reading.unanswered) == ([f"- {TWO}"], ["kind", "unread:1", "unread:2"])


@pytest.mark.parametrize("heading", ["Averages so far", "Totals:", "Best of the year"])
def test_figures_under_another_heading_can_be_left_out(heading):
    text = f"{ONE}\n\n{heading}\nAda Quill 402, Dee Wren 391\nRound 3\n{TWO}"
    assert read("mail.txt", text, kind="games").unanswered == ["subheadings:all"]
    assert played(read("mail.txt", text, **{"subheadings:all": "no games"})) == [f"- {ONE}", f"- {TWO}"]


def test_a_games_score_with_no_opponent_does_not_become_a_bye_unasked():
    reading = read("r.csv", "Player 1,Score 1,Player 2,Score 2\nAda,412,Ben,377\nAda,381,,")
    assert reading.unanswered == ["alone:3"]
    assert list(reading.events[0].divisions[0].people[0].entries) == [1]


@pytest.mark.parametrize("name", ["T", "May", "June Day"])
def test_a_name_is_not_taken_for_a_label(name):
    assert played(read("mail.txt", f"{name} 412 Ben Marrow 377")) == [f"- {name} 412 Ben Marrow 377"]
