"""Parts of a page that are the same from one request to the next, and so are drawn once."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def fragment(template: str, **values: Hashable) -> SafeString:
    """The template sees nothing but `values`, so it cannot be out of date. It must show no time of day."""
    return drawn(template, get_language(), **values)


@lru_cache(maxsize=5000)  # The rows of the largest division's standings and control page.
def drawn(template: str, language: str, /, **values: Hashable) -> SafeString:
    return render_to_string(template, values)
