import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from clubs.links import Signer
from tournaments.links import phone_path


def words_of(page):
    assert page.status_code == 200
    return " ".join(strip_tags(re.sub(r"<script.*?</script>", "", page.text, flags=re.S).replace("><", "> <")).split())


@pytest.fixture
def read(director, browse_as):
    client = browse_as(director)
    return lambda open_, route, *more: words_of(client.get(reverse(route, args=[open_.tournament.pk, *more])))


@pytest.fixture
def phone(client):
    return lambda open_, name: words_of(client.get(phone_path(open_.entrant(name), Signer())))
