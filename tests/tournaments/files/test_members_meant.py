"""Which members a list means, when it is previewed, when it is imported and when it is undone."""

import pytest

from clubs.models import Player
from clubs.services.members import change_membership
from clubs.services.players import add_players, rename_player
from tests.tournaments.files.test_importing import undo
from tests.tournaments.formats.samples import TOU
from tournaments.files.forms import ConfirmForm, members_offered
from tournaments.lists.paste_field import paste_preview
from tournaments.lists.pastes import ListUnclear, Paste, reading_of_paste
from tournaments.setup.services.pasting import entries_from_paste
from web.refusals import BadInput


@pytest.fixture
def roster(importer):
    return lambda text: importer.confirm(importer.read({"m.csv": text}))


def offered(batch):
    return {doubt["name"]: [member["name"] for member in doubt["members"]] for doubt in batch.preview["doubts"]}


def test_a_list_that_was_previewed_twice_adds_its_members_once(importer, club):
    for batch in [importer.read({"m.csv": "Name,Phone\nXan Bell,0123\nYan Cope,"}) for _ in range(2)]:
        assert importer.confirm(batch).stage == "done"
    assert club.memberships.count() == 2


def test_a_like_name_that_joined_after_the_preview_is_asked_about(importer, director, club):
    batch = importer.read({"m.csv": "Name,Phone\nBen Marow,0123"})
    add_players(actor=director, club=club, names=["Ben Marrow"])
    assert offered(importer.confirm(batch)) == {"Ben Marow": ["Ben Marrow"]}
    assert importer.confirm(batch, players={"Ben Marow": "new"}).stage == "done"


def test_a_name_that_holds_a_members_is_asked_about(importer, roster):
    roster("Name\nDee Wren")
    assert offered(importer.read({"m.csv": "Name\nDee Wren (Tuesdays)"})) == {"Dee Wren (Tuesdays)": ["Dee Wren"]}


@pytest.mark.parametrize(
    ("row", "is_asked"), [("42,,", True), (",1632 960001,dee@example.org", True), (",,dee@example.org", False)]
)
def test_a_members_number_under_another_name_is_asked_about(importer, roster, row, is_asked):
    heading = "Name,Member No,Phone,Email\n"
    roster(heading + "Dee Wren,0042,01632 960001,dee@example.org")
    batch = importer.read({"m.csv": f"{heading}Dee Sparrow,{row}"})
    assert offered(batch) == ({"Dee Sparrow": ["Dee Wren"]} if is_asked else {})


def test_namesakes_are_offered_with_what_tells_them_apart(importer, roster):
    roster("Name,Rating\nJohn Smith,1500\nJohn Smith,900")
    Player.objects.update(full_name="John Smith")
    [doubt] = importer.read({"m.csv": "Name\nJohn Smith"}).preview["doubts"]
    labels = {label for _id, label in members_offered(doubt["members"])}
    assert labels == {"John Smith (Rating: 1500)", "John Smith (Rating: 900)"}


def test_likely_duplicates_show_what_tells_them_apart(roster, director, browse_as):
    roster("Name,Email\nJohn Smith,one@example.org\nJon Smith,two@example.org")
    page = browse_as(director).get("/admin/clubs/lantern/duplicates/").text
    assert "one@example.org" in page
    assert "two@example.org" in page


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_imports_undone_in_either_order_leave_the_first_phone(importer, roster, club, order):
    roster("Name,Phone\nAda Quill,0123")
    batches = [roster(f"Name,Phone\nAda Quill,{phone}") for phone in ("0999", "0888")]
    for at in order:
        undo(importer, batches[at])
    assert club.memberships.get().phone == "0123"


def test_an_undone_import_names_the_members_who_stay(importer, roster, director, club, browse_as):
    batch = roster("Name\nRia Holt\nSam Ince")
    change_membership(actor=director, club=club, player=Player.objects.get(name="Ria Holt"), access_needs="A ramp")
    undo(importer, batch)
    page = browse_as(director).get(f"/admin/clubs/lantern/import/{batch.pk}/").text
    assert "edited since: Ria Holt." in page
    assert "Nothing of this import" not in page


def test_a_phone_that_only_lost_its_zero_is_no_change(importer, roster):
    roster("Name,Phone\nAda Quill,07700 900123")
    assert importer.read({"m.csv": "Name,Phone\nAda Quill,7700900123"}).preview["changes"] == []


def test_a_member_who_is_pasted_twice_is_still_a_member(roster, club):
    roster("Name\nAda Quill")
    assert all(row["is_member"] for row in paste_preview(club, Paste("Ada Quill\nAda Quill"))["people"])


SMITHS = "Name,Rating\nJohn Smith,1500\nJohn Smith,900"
BOTH = ["John Smith", "John Smith (2)"]


def test_a_name_that_a_numbered_member_shares_is_asked_about(importer, roster):
    roster(SMITHS)
    batch = importer.read({"r.csv": "Player 1,Score 1,Player 2,Score 2\nJohn Smith,400,Ada Quill,300"})
    assert offered(batch) == {"John Smith": BOTH}


def test_namesakes_are_not_matched_by_their_order_in_a_list(importer, roster):
    roster(SMITHS)
    assert offered(importer.read({"m.csv": "Name,Phone\nJohn Smith,0123\nJohn Smith,0456"})) == dict.fromkeys(
        BOTH, BOTH
    )


def test_namesakes_who_are_listed_with_their_numbers_are_no_question(importer, roster):
    roster(SMITHS)
    assert offered(importer.read({"m.csv": "Name,Phone\nJohn Smith (2),0123\nJohn Smith,0456"})) == {}


@pytest.mark.parametrize("short", ["Cleo", "Cleo T", "C. Tansy"])
def test_a_short_form_of_a_members_name_is_asked_about(importer, roster, short):
    roster("Name\nCleo Tansy")
    batch = importer.read({"r.csv": f"Player 1,Score 1,Player 2,Score 2\n{short},400,Ada Quill,300"})
    assert offered(batch) == {short: ["Cleo Tansy"]}


@pytest.fixture
def pasted(director, event):
    def enter(text, answers=None):
        paste = Paste(text)
        paste.answers = answers or {}
        return [
            entry.player for entry in entries_from_paste(actor=director, tournament=event(0).tournament, text=paste)
        ]

    return enter


@pytest.mark.parametrize("line", ["Zoë Lee Tuesdays", "Zoë Lee cash", "Zoe Lee", "Lee Zoë"])
def test_a_pasted_name_with_a_members_words_is_asked_about(pasted, director, club, line):
    [zoe] = add_players(actor=director, club=club, names=["Zoë Lee"])
    with pytest.raises(ListUnclear, match="may be a member's"):
        pasted(line)
    assert pasted(line, {"member:1": str(zoe.pk)}) == [zoe]
    assert [player.full_name for player in pasted(line, {"member:1": "new"})] == [line]


def test_two_members_with_one_name_can_both_be_pasted(pasted, director, club):
    one, two = add_players(actor=director, club=club, names=["John Smith"] * 2)
    assert pasted("John Smith\nJohn Smith", {"member:1": str(two.pk), "member:2": str(one.pk)}) == [two, one]


def test_one_member_cannot_be_chosen_for_two_lines(pasted, director, club):
    one, _two = add_players(actor=director, club=club, names=["John Smith"] * 2)
    with pytest.raises(BadInput, match="also on line 1"):
        pasted("John Smith\nSmith John", dict.fromkeys(("member:1", "member:2"), str(one.pk)))


@pytest.mark.parametrize("name", ["Daniel Okafor", "Dan Okafor"])
def test_a_member_with_a_nickname_is_offered_under_either_name(importer, director, club, name):
    add_players(actor=director, club=club, names=["Daniel (Dan) Okafor"])
    assert reading_of_paste(club, name).unanswered == ["member:1"]


LONG, CUT = "Alexandra O'Featherstonehaugh-Price", "Alexandra OFeatherst"


@pytest.mark.parametrize("listed", [CUT, LONG[:20]])
def test_a_name_that_was_cut_to_twenty_letters_is_asked_about(importer, roster, listed):
    roster(f"Name\n{LONG}")
    assert offered(importer.read({"r.tou": TOU.replace("Ada Quill".ljust(20), listed)})) == {listed: [LONG]}


def test_the_whole_of_a_name_that_came_cut_is_asked_about(importer, roster):
    roster(f"Name\n{CUT}")
    assert offered(importer.read({"m.csv": f"Name\n{LONG}"})) == {LONG: [CUT]}


def test_a_pasted_misspelling_of_a_member_is_asked_about(pasted, director, club):
    [ben] = add_players(actor=director, club=club, names=["Ben Marrow"])
    with pytest.raises(ListUnclear, match="may be a member's"):
        pasted("Ben Marow")
    assert pasted("Ben Marow", {"member:1": str(ben.pk)}) == [ben]


DEE = "Name,Member No,Email\nDee Wren,42,dee@example.org"


@pytest.mark.parametrize(
    ("row", "is_asked"), [("99,d@example.org", True), ("0042,d@example.org", False), ("9,", False)]
)
def test_a_members_name_with_another_number_and_address_is_asked_about(importer, roster, row, is_asked):
    roster(DEE)
    batch = importer.read({"m.csv": f"Name,Member No,Email\nDee Wren,{row}"})
    assert offered(batch) == ({"Dee Wren": ["Dee Wren"]} if is_asked else {})


def test_a_newcomer_with_a_members_name_leaves_that_member_alone(importer, roster, club):
    roster(DEE)
    batch = importer.read({"m.csv": "Name,Member No,Email\nDee Wren,99,d@example.org"})
    importer.confirm(batch, players={"Dee Wren": "new"})
    assert set(club.memberships.values_list("email", flat=True)) == {"dee@example.org", "d@example.org"}


@pytest.fixture
def renamed(importer, roster, club):
    roster(DEE)
    batch = importer.read({"m.csv": DEE.replace("Wren", "Sparrow")})
    _same, (renaming, _label), _new = ConfirmForm(None, batch.preview).fields["who0"].choices
    return importer.confirm(batch, players={"Dee Sparrow": renaming})


def test_a_list_can_give_a_member_their_new_name(renamed, club):
    assert club.memberships.get().player.full_name == "Dee Sparrow"


def test_undoing_a_list_gives_the_old_name_back(importer, renamed, club):
    undo(importer, renamed)
    assert club.memberships.get().player.full_name == "Dee Wren"


def test_undoing_a_list_keeps_a_name_that_was_changed_since(importer, renamed, director, club):
    rename_player(actor=director, club=club, player=club.memberships.get().player, name="Dee Finch")
    undo(importer, renamed)
    assert club.memberships.get().player.full_name == "Dee Finch"


@pytest.mark.parametrize("written", ["Peggy Hughes", "Mrs Hughes", "Hughes", "Meg Hughes-Lee", "MH", "M.H."])
def test_a_name_with_a_members_surname_or_initials_is_asked_about(importer, roster, written):
    roster("Name\nMargaret Hughes\nDee Wren")
    batch = importer.read({"r.csv": f"Player 1,Score 1,Player 2,Score 2\n{written},400,Dee Wren,350"})
    assert offered(batch) == {written: ["Margaret Hughes"]}


def test_a_member_is_not_offered_for_a_relative_who_is_listed_beside_them(importer, roster):
    roster("Name\nAnil Patel")
    assert offered(importer.read({"m.csv": "Name\nAnil Patel\nMeena Patel"})) == {}


@pytest.mark.parametrize(
    ("member", "typed"), [("Ben Marrow", "Ben M"), ("Cleo Tansy", "C. Tansy"), ("Dev P", "Dev Patel")]
)
def test_a_pasted_short_or_long_form_of_a_members_name_is_asked_about(director, club, member, typed):
    add_players(actor=director, club=club, names=[member])
    [choices] = reading_of_paste(club, Paste(typed)).questions.values()
    assert list(choices.values()) == [member, typed]
