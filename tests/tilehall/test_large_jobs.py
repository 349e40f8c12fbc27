"""A director's larger jobs make no query for each row, and compare no name with every other."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rapidfuzz import process

from benchmarks import growth
from text import near_names

pytestmark = [pytest.mark.once, pytest.mark.django_db]


def statements_in(work):
    """SQLite splits a bulk write into batches, so writes count once for each table."""
    with CaptureQueriesContext(connection) as queries:
        work()
    texts = [query["sql"] for query in queries]
    inserts = {text.split()[2] for text in texts if text.startswith("INSERT")}
    return len(inserts) + sum(not text.startswith("INSERT") for text in texts)


def test_accepting_60_entries_takes_as_many_statements_as_6():
    few, many = (statements_in(growth.accepting(growth.club_of(60), count)) for count in (6, 60))
    assert many == few


def test_a_leagues_division_of_16_takes_as_many_statements_as_one_of_4():
    few, many = (statements_in(growth.publishing(1, size)) for size in (4, 16))
    assert many == few


def test_one_members_route_reads_one_member(monkeypatch):
    from clubs.models import Membership

    club, read = growth.club_of(30), []
    monkeypatch.setattr(Membership, "from_db", lambda *row, made=Membership.from_db: read.append(row) or made(*row))
    answer = growth.client_of(club).get(f"/api/v1/clubs/{club.club.slug}/members/{club.players[7].pk}/")
    assert answer.json()["name"] == club.players[7].name
    assert len(read) == 1


def invented_names(count):
    dice = random.Random(count)
    given = ["".join(dice.choices(growth.SYLLABLES, k=2)) for _ in range(40)]
    return [f"{dice.choice(given)} {''.join(dice.choices(growth.SYLLABLES, k=4))}" for _ in range(count)]


def test_each_name_in_a_long_list_is_compared_with_few_others(monkeypatch):
    compared = []
    monkeypatch.setattr(process, "extract", lambda _name, others, **options: compared.append(len(others)) or [])
    near_names.near_pairs(invented_names(20_000))
    assert sum(compared) <= 80 * 20_000


@pytest.mark.parametrize(
    "slip", ["aranda quillfeather", "miranda uillfeather", "mirand quilfeather", "quillfeather miranda", "miranda q"]
)
def test_a_slip_anywhere_in_a_name_is_found_in_a_long_list(monkeypatch, slip):
    monkeypatch.setattr(near_names, "COMPARISONS", 0)
    names = ["miranda quillfeather", *invented_names(2000), slip]
    assert (0, 2001) in near_names.near_pairs(names)
