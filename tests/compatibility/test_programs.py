"""The first promise: a program written against a release keeps working. Each release's schema is kept here."""

import json
import re
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.compatibility.commands import OPTION, commands
from tests.harness.site import ROOT

RELEASES = sorted(Path(__file__).parent.glob("*/openapi.json"))
# The schema of 0.1.0 called these optional, although that release refused every call that lacked one.
ALWAYS_NEEDED = {
    "add-prize": ["kind"],
    "decide-prize": ["prize"],
    "move-table": ["pairing", "table"],
    "pair-two": ["one", "other"],
    "penalty": ["entrant", "reason"],
    "provisional": ["entrant", "score", "against"],
    "remove-prize": ["prize"],
    "swap-scores": ["pairing"],
    "take-back": ["pairing", "reason"],
} | {
    slug: ["entrant"]
    for slug in ("entry", "fixed-table", "missed-round", "move-bye", "no-show", "return", "starter", "withdraw")
}
CORRECTED = {
    f"post /api/v1/tournaments/{{tournament_id}}/{slug}/.{name} is now required"
    for slug, names in ALWAYS_NEEDED.items()
    for name in names
}
# Changed on purpose, with an upgrade step in the changelog: `joined_on` is null where the day is not known.
ANNOUNCED = {
    "get /api/v1/clubs/{slug}/members/ 200.results[].joined_on changed its type",
    "get /api/v1/clubs/{slug}/members/{player_id}/ 200.joined_on changed its type",
    "post /api/v1/clubs/{slug}/members/{player_id}/ 200.joined_on changed its type",
}


def resolved(schema, whole):
    while "$ref" in schema or "allOf" in schema:
        inner = (
            schema["allOf"][0] if "allOf" in schema else whole["components"]["schemas"][schema["$ref"].split("/")[-1]]
        )
        schema = {**{key: value for key, value in schema.items() if key not in ("$ref", "allOf")}, **inner}
    return schema


def breaks_in(old, new, wholes, where, *, is_request):
    old, new = (resolved(*schema) for schema in zip((old, new), wholes, strict=True))
    # A request may accept more than it did; an answer may promise more.
    narrow, wide = (old, new) if is_request else (new, old)
    if old.get("type") != new.get("type") or (narrow.get("nullable") and not wide.get("nullable")):
        yield f"{where} changed its type"
    if is_request and "enum" in new and ("enum" not in old or set(old["enum"]) - set(new["enum"])):
        yield f"{where} lost a choice"
    for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
        yield f"{where}.{name} is now {'required' if is_request else 'optional'}"
    for name, shape in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from breaks_in(shape, new["properties"][name], wholes, f"{where}.{name}", is_request=is_request)
        else:
            yield f"{where}.{name} is gone"
    if "items" in old and "items" in new:
        yield from breaks_in(old["items"], new["items"], wholes, f"{where}[]", is_request=is_request)


def body_of(part):
    return part.get("content", {}).get("application/json", {}).get("schema", {})


def breaks(old, new):
    for path, methods in old["paths"].items():
        for method, was in methods.items():
            where, now = f"{method} {path}", new["paths"].get(path, {}).get(method)
            if now is None:
                yield f"{where} is gone"
                continue
            names = [{parameter["name"] for parameter in side.get("parameters", ())} for side in (was, now)]
            yield from (f"{where}?{name} is gone" for name in names[0] - names[1])
            sent = (body_of(side.get("requestBody", {})) for side in (was, now))
            yield from breaks_in(*sent, (old, new), where, is_request=True)
            for status, answer in was["responses"].items():
                given = body_of(now["responses"].get(status, {}))
                yield from breaks_in(body_of(answer), given, (old, new), f"{where} {status}", is_request=False)


@pytest.fixture(scope="module")
def present():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def test_the_api_still_serves_every_release(present):
    assert RELEASES
    faults = {fault for release in RELEASES for fault in breaks(json.loads(release.read_text()), present)}
    assert faults == CORRECTED | ANNOUNCED


def test_the_comparison_notices_breaks(present):
    changed = json.loads(json.dumps(present))
    del changed["paths"]["/api/v1/players/"]
    del changed["components"]["schemas"]["Standing"]["properties"]["spread"]
    changed["components"]["schemas"]["NewPlayerRequest"]["required"].append("rating")
    assert sorted(fault.split("/")[-1] for fault in breaks(present, changed)) == [
        " 200.results[].spread is gone",
        " is gone",
        ".rating is now required",
    ]


def test_every_releases_commands_and_options_remain():
    present = commands()
    for release in RELEASES:
        for command, options in json.loads(release.with_name("commands.json").read_text()).items():
            assert set(options) <= set(present[command]), command


def test_every_command_and_option_in_the_manual_exists():
    present, seen = commands(), set()
    manual = "\n".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    for command, rest in re.findall(rf"(?:tilehall |`)({'|'.join(present)})\b([^`\n#&]*)", manual):
        assert set(OPTION.findall(rest)) <= set(present[command]), command
        seen.add(command)
    assert set(re.findall(r"(?:^|`)tilehall ([a-z]+)", manual, re.MULTILINE)) <= present.keys()
    assert present.keys() - seen <= {"migrate", "translations"}
