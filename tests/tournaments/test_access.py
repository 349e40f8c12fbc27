import pytest


@pytest.mark.parametrize(
    ("who", "status"), [("director", 200), ("helper", 404), ("other_director", 404), ("public", 404)]
)
def test_only_directors_see_a_draft(request, api_as, browse_as, event, who, status):
    open_, viewer = event(players="Ada Quill\nBen Marrow"), request.getfixturevalue(who)
    open_.pair(1)
    assert api_as(viewer).get(f"/api/v1/divisions/{open_.division.pk}/rounds/1/").status_code == status
    assert ("Ada Quill" in browse_as(viewer).get(f"/admin/tournaments/{open_.tournament.pk}/").text) == (status == 200)
    page = browse_as(viewer).get(open_.tournament.get_absolute_url()).text
    assert (page.count("Ada Quill"), "Opponent" in page) == (1, False)  # Only among those who have entered.


def test_a_private_event_is_on_no_public_page(client, event):
    open_ = event(2, rounds=1, is_public=False, name="Secret Cup")
    open_.play(1)
    open_.finish()
    hidden = [open_.tournament, open_.pairings(1)[0].game]
    assert [client.get(thing.get_absolute_url()).status_code for thing in hidden] == [404, 404]
    for url in ("/", open_.club.get_absolute_url(), open_.entrant("A").player.get_absolute_url()):
        assert "Secret Cup" not in client.get(url).text


def test_names_stay_text(browse_as, director, event):
    open_ = event(players="<script>alert</script>\nBen", name="<b>Open")
    open_.play(1)
    for page in (
        "/admin/tournaments/{}/",
        "/admin/tournaments/{}/log/",
        "/tournaments/{}/",
        "/tournaments/{}/standings/",
    ):
        text = browse_as(director).get(page.format(open_.tournament.pk)).text
        assert "&lt;script&gt;alert" in text
        assert "<script>alert" not in text
        assert "<b>Open" not in text
