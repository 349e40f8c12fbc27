"""Sentences that stay untranslated until their reader is known."""

from typing import Any

from django.utils.functional import lazy
from django_stubs_ext import StrOrPromise


def filled(sentence: StrOrPromise, **facts: Any) -> StrOrPromise:
    text: StrOrPromise = lazy(lambda: str(sentence) % facts, str)()
    return text


def paragraphs(*parts: StrOrPromise) -> StrOrPromise:
    """Empty ones are left out."""
    text: StrOrPromise = lazy(lambda: "\n\n".join(filter(None, map(str, parts))), str)()
    return text
