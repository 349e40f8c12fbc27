from typing import Any

from django import template
from django.urls import reverse

from tilehall.help.guide import PART_OF, TERMS_ON, entry_for
from web.terms import TERMS

register = template.Library()


@register.simple_tag(takes_context=True)
def help_url(context: template.Context) -> str:
    topic, mark, anchor = entry_for(context.get("request"), PART_OF).partition("#")
    return reverse("help-page", args=[topic]) + mark + anchor if topic else reverse("help")


@register.inclusion_tag("tilehall/help/terms.html", takes_context=True)
def page_terms(context: template.Context) -> dict[str, Any]:
    return {"terms": [TERMS[name] for name in entry_for(context.get("request"), TERMS_ON).split()]}
