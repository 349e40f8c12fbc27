"""Replaces Django's `csrf_token` tag, so that no form can be written without the token that `web.once` reads."""

import secrets

from django import template
from django.forms import BoundField
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    return format_html(
        '{}<input type="hidden" name="once" value="{}" autocomplete="off">',
        CsrfTokenNode().render(context),
        secrets.token_hex(16),
    )


@register.filter
def as_first_shown(field: BoundField) -> str:
    """The hidden copy of a field's first value, which Django adds by itself only when it draws the field whole."""
    return field.as_hidden(only_initial=True)
