import pytest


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
