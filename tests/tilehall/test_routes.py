"""Every route, as every kind of visitor."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from drf_spectacular.generators import SchemaGenerator

from clubs.links import Signer
from clubs.models import User
from ratings.services.associations import invite_to_association, leave_association
from ratings.services.joining import join_association
from tests.tilehall.routes import ACCESS, ANYONE, DESK, DIRECTOR, LINK, OWNER, SIGNED_IN, every_route
from tests.tilehall.world import World, rolled_back
from tournaments.links import phone_path

pytestmark = pytest.mark.once
WRITES = ("post", "put", "patch", "delete")
MAY = {
    "public": {ANYONE},
    "player": {ANYONE, LINK},
    "other_director": {ANYONE, SIGNED_IN},
    "member_club": {ANYONE, SIGNED_IN},
    "club_that_left": {ANYONE, SIGNED_IN},
    "helper": {ANYONE, SIGNED_IN, DESK},
    "director": {ANYONE, SIGNED_IN, DESK, DIRECTOR},
    "owner": {ANYONE, SIGNED_IN, OWNER},
}


def is_refusal(answer):
    return answer.status_code in (401, 403, 404) or answer.get("Location", "").startswith("/admin/login/")


def has_written(queries):
    changes = (query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE")))
    return [sql for sql in changes if "django_session" not in sql]


def least_body(schema, shapes, world):
    """The least that gets past a route's parsing, to its check of permission."""
    schema = shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("format") == "uuid":
        return str(world.values["player_id"])
    if "properties" in schema:
        return {name: least_body(schema["properties"][name], shapes, world) for name in schema.get("required", ())}
    return {"integer": 1, "number": 1, "boolean": False, "array": [], "object": {}}.get(schema.get("type"), "1")


@pytest.fixture
def member_club(director, club, other_director):
    """The director of a club in the association."""
    invite_to_association(actor=director, association=club, slug="harbour")
    join_association(actor=other_director, club=other_director.roles.get().club, association=club)
    return other_director


@pytest.fixture
def club_that_left(member_club, club):
    leave_association(actor=member_club, club=member_club.roles.get().club, association=club)
    return member_club


@pytest.fixture(scope="module")
def api_schema():
    return SchemaGenerator().get_schema(public=True)


def test_every_route_is_in_the_table():
    assert {name for name, *_ in every_route()} == ACCESS.keys()


@pytest.mark.parametrize("who", MAY)
def test_each_route_admits_those_it_should_and_no_others(
    request, who, director, club, api_as, browse_as, api_schema, settings
):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "RateLimits" not in name]
    world = World(director, club)
    User.objects.update(is_superuser=False)
    user = (
        User.objects.create(username=who, is_superuser=True)
        if who == "owner"
        else request.getfixturevalue(who.replace("player", "public"))
    )
    # Someone else's valid signature: the nearest thing to a link that a stranger could hold.
    borrowed = phone_path(world.event.pairings(2)[1].first, Signer()).split("/")[-2]
    api, wrong = api_as(user), []
    for name, arguments, view in every_route():
        url, (reads, writes) = world.url(name, arguments), ACCESS[name]
        if reads == LINK and who != "player":
            url = url.replace(url.split("/")[-2], borrowed)
        is_api = name.startswith("api:")
        methods = [method for method in WRITES if hasattr(view.cls, method)] if is_api else ["post"]
        for method, needed in [("get", reads), *((method, writes) for method in methods)]:
            body = {"do": "arrive"} if name == "admin:night" else {"tick": f"here:{world.values['entrant_id']}"}
            body |= {"pairing": world.values["pairing_id"], "here": world.values["entrant_id"], "claim": 1}
            if is_api and method != "get":
                route = next(path for path in api_schema["paths"] if matches(path, url))
                sent = (
                    api_schema["paths"][route][method].get("requestBody", {}).get("content", {}).get("application/json")
                )
                body = least_body(sent["schema"], api_schema["components"]["schemas"], world) if sent else {}
                body |= {"claim": 2**40} if name == "api:settle" else {}
            with rolled_back():
                client = api if is_api else browse_as(user)
                with CaptureQueriesContext(connection) as queries:
                    answer = client.get(url) if method == "get" else getattr(client, method)(url, body)
                if needed is None:
                    holds = (answer.status_code in (302, 405) or is_refusal(answer)) and not has_written(queries)
                elif needed in MAY[who]:
                    holds = not is_refusal(answer) and answer.status_code != 405
                else:
                    holds = is_refusal(answer) and not has_written(queries)
                if not holds:
                    wrong.append(f"{method} {name}: {answer.status_code}")
    assert not wrong, ", ".join(wrong)


def matches(template, url):
    parts = list(zip(template.split("/"), url.split("/"), strict=False))
    return template.count("/") == url.count("/") and all(part.startswith("{") or part == given for part, given in parts)


def test_every_page_has_the_policy_and_every_form_checks_csrf(director, club):
    world, client = World(director, club), Client(enforce_csrf_checks=True)
    client.force_login(director, "django.contrib.auth.backends.ModelBackend")
    for name, arguments, _view in every_route():
        if not name.startswith("api:"):
            answer = client.post(world.url(name, arguments))
            assert (name, answer.status_code) == (name, 403)
            assert "default-src 'self'" in answer["Content-Security-Policy"]
