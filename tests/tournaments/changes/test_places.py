def test_an_event_whose_places_were_lowered_says_that_it_is_over(event, director, browse_as, api_as):
    open_ = event(4, places=4)
    answer = api_as(director).post(f"/api/v1/tournaments/{open_.tournament.pk}/settings/", {"places": 3})
    page = browse_as(director).get(f"/admin/tournaments/{open_.tournament.pk}/sign-ups/")
    told = "The event is over its limit: 4 players hold 3 places."
    assert told in answer.json()["warnings"]
    assert told in page.text
