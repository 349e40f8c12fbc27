import pytest

from clubs.privacy.redaction import ThoroughScrubber


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("Mrs Hall's house", "#1's house"),
        ("Ring A. Hall", "Ring #1"),
        ("Ring Dr. Hall. Ann has the keys.", "Ring #1. #1 has the keys."),
        ("Village Hall is a hall", "Village Hall is a hall"),
    ],
)
def test_a_form_of_address_or_an_initial_makes_a_surname_a_name(text, cleaned):
    assert ThoroughScrubber(["Ann Hall"], "#1").clean(text) == cleaned


def test_a_surname_that_someone_else_has_too_is_left():
    assert ThoroughScrubber(["Ann Hall"], "#1", spared=["Bob Hall"]).clean("Ask Mr Hall") == "Ask Mr Hall"


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("Write to ann.hall@example.org.", "Write to …."),
        ("Pay at https://pay.example/AnnHall or pay.example/annhall", "Pay at … or …"),
        ("ahall@example.org or townhall@example.org", "… or townhall@example.org"),
        ("Ann Hall has desk@example.org", "#1 has desk@example.org"),
    ],
)
def test_an_address_that_holds_the_name_is_withheld_whole(text, cleaned):
    assert ThoroughScrubber(["Ann Hall"], "#1").clean(text) == cleaned


def test_a_long_surname_is_found_anywhere_in_an_address():
    assert ThoroughScrubber(["Hilda Zorvath"], "#1").clean("See www.thezorvaths.example") == "See …"
