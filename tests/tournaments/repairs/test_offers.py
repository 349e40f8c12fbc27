from django.urls import reverse

from tests.events import Event
from tournaments.repairs.offers import offers_for


def slugs(entrant):
    return [offer.href.split("/")[-2] for offer in offers_for(entrant)]


def test_a_player_is_offered_only_what_can_happen_now(director, club):
    event = Event(director, club, 4, rounds=2, pairing="koth")
    entrant = event.division.entrants.first()
    assert slugs(entrant) == ["entry", "fixed-table", "not-this-person"]
    event.open(1)
    assert slugs(entrant)[:2] == ["no-show", "withdraw"]
    entrant.is_withdrawn = True
    assert slugs(entrant) == ["return", "missed-round", "penalty", "entry", "not-this-person"]


def test_each_offer_opens_with_the_player_chosen(director, club, browse_as):
    event, client = Event(director, club, 4, rounds=2, pairing="koth"), browse_as(director)
    event.open(1)
    entrant = event.division.entrants.first()
    page = client.get(reverse("admin:repairs", args=[event.tournament.pk]), {"entrant": entrant.pk}, follow=True)
    for offer in page.context["offers"]:
        form = client.get(offer.href).context["form"]
        assert form["entrant" if "entrant" in form.fields else "one"].value() == str(entrant.pk)
