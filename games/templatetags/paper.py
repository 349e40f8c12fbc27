from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import Game
from games.queries.paper import awaits_moves, paper_path

register = template.Library()

BUTTON = '<a class="button compact" href="{}">{}</a>'


@register.simple_tag
def add_moves(game: Game) -> str:
    """Or see them, once it has some. The first link is private, so this is only for a player's own pages."""
    if awaits_moves(game):
        return format_html(BUTTON, paper_path(game), _("Add the moves"))
    is_shown = game.is_public and game.club.is_public and game.events.exists()
    return format_html(BUTTON, game.get_absolute_url(), _("Moves")) if is_shown else ""
