from urllib.parse import quote

from django import template
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tilehall.help.guide import PART_OF, TERMS_ON, entry_for
from tournaments.models import Tournament, Trait
from web.fragments import fragment
from web.paths import path_to
from web.terms import OF_ROUNDS, TERMS, Term

register = template.Library()
CURRENT = SafeString(' aria-current="true"')


@register.simple_tag(takes_context=True)
def help_url(context: template.Context) -> str:
    topic, mark, anchor = entry_for(context.get("request"), PART_OF).partition("#")
    return path_to("help-page", topic) + mark + anchor if topic else path_to("help")


@register.simple_tag(takes_context=True)
def page_terms(context: template.Context) -> str:
    names = entry_for(context.get("request"), TERMS_ON).split()
    if isinstance(event := context.get("tournament"), Tournament) and Trait.ROUNDS not in event.traits:
        names = [name for name in names if name not in OF_ROUNDS]
    return fragment("tilehall/help/terms.html", names=tuple(names))


@register.filter
def as_terms(names: tuple[str, ...]) -> list[Term]:
    return [TERMS[name] for name in names]


@register.simple_tag(takes_context=True)
def language_links(context: template.Context) -> str:
    """Each leads back to this page, in its own language."""
    request = context.get("request")
    here = quote(request.get_full_path() if request else "")
    links = (
        (
            path_to("language", code),
            here,
            code,
            CURRENT if code == get_language() else "",
            LANG_INFO[code]["name_local"],
        )
        for code, _name in settings.LANGUAGES
    )
    return format_html_join("", '<a href="{}?next={}" lang="{}" rel="nofollow"{}>{}</a>', links)
