from tournaments.repairs.scores import add_penalty


def test_a_later_penalty_is_in_no_earlier_rounds_standings(event, client, browse_as):
    open_ = event(2)
    open_.play(1, 2, 3)
    add_penalty(**open_.by, entrant=open_.entrant("A"), number=3, spread=-30, reason="Late")
    shown = client.get(f"{open_.tournament.get_absolute_url()}standings/?round=2").text
    printed = browse_as(open_.director).get(f"/admin/tournaments/{open_.tournament.pk}/print/standings/?round=2").text
    assert ["+100" in page and "+70" not in page for page in (shown, printed)] == [True, True]
