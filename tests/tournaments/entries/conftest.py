import pytest

from clubs.models import Letter
from clubs.services.players import add_players
from tournaments.links import sign_up_by_key


@pytest.fixture
def open_(event):
    """A and B are in, and two places are free."""
    return event(2, takes_sign_ups=True, places=4, entry_fee=20)


@pytest.fixture
def send(open_, api_as, director):
    def as_director(route, status=200, **body):
        answer = api_as(director).post(f"/api/v1/tournaments/{open_.tournament.pk}/{route}/", body)
        assert answer.status_code == status, answer.json()
        open_.tournament.refresh_from_db()
        return answer.json()

    return as_director


@pytest.fixture
def visitor(api_as, public):
    return api_as(public)


@pytest.fixture
def enter(open_, visitor):
    def as_visitor(name, status=201, network="127.0.0.1", **body):
        body = {"name": name, "email": f"{name.split()[0].lower()}@example.org", **body}
        answer = visitor.post(f"/api/v1/tournaments/{open_.tournament.pk}/sign-ups/", body, REMOTE_ADDR=network)
        assert answer.status_code == status, answer.json()
        return answer.json()

    return as_visitor


def number_of(entry):
    return sign_up_by_key(entry["key"]).pk


def route(entry):
    return f"/api/v1/sign-ups/{entry['key']}/"


@pytest.fixture
def states(visitor):
    def of(*entries):
        return [(now := visitor.get(route(entry)).json())["position"] or now["state"] for entry in entries]

    return of


@pytest.fixture
def accept(open_, send):
    def as_member(entry, player=None):
        accepted = {
            "id": sign_up_by_key(entry["key"]).pk,
            "player": player and player.pk,
            "division": open_.division.pk,
        }
        return send("sign-ups/answers", accept=[accepted])["accepted"]

    return as_member


@pytest.fixture
def desk(open_):
    return f"/admin/tournaments/{open_.tournament.pk}/sign-ups/"


@pytest.fixture
def member(director, club):
    def add(name, **details):
        return add_players(actor=director, club=club, names=[name], details=[details])[0]

    return add


@pytest.fixture
def letters(smtp):
    """The texts that have been written to an address."""
    return lambda address: [letter.body for letter in Letter.objects.filter(address=address)]
