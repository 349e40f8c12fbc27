from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import Game
from games.queries.paper import paper_path, takes_paper

register = template.Library()


@register.simple_tag
def add_moves(game: Game) -> str:
    """The link is private, so this is only for a player's own pages."""
    if not takes_paper(game):
        return ""
    return format_html('<a class="small" href="{}">{}</a>', paper_path(game), _("Add the moves"))
