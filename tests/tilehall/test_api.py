import pytest
from django.core.management import call_command


def test_the_schema_is_valid_and_free_of_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/pairings/{pairing_id}/result/" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("clubs/lantern/players/", b"{", 400),
        ("clubs/lantern/players/", b"[]", 400),
        ("clubs/lantern/players/", b"[" * 50_000, 400),
        ("clubs/lantern/players/", b'{"name": "A", "rating": 99999}', 400),
        ("clubs/lantern/players/", b" " * (1024 * 1024 + 1), 413),
        ("clubs/harbour/players/", b'{"name": "A"}', 404),
        ("no/such/route/", b"{}", 404),
    ],
    ids=["broken", "a list", "deep", "bad rating", "too large", "another club", "no route"],
)
def test_every_refusal_has_a_code_and_detail(api_as, director, other_director, route, body, status):
    answer = api_as(director).post(f"/api/v1/{route}", body, content_type="application/json")
    assert (answer.status_code, answer.json().keys()) == (status, {"code", "detail"})
