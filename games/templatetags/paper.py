from django import template
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from games.models import Game
from games.queries.paper import awaits_moves, paper_path

register = template.Library()

BUTTON = '<a class="button compact" href="{}">{}</a>'


@register.simple_tag
def add_moves(game: Game) -> str:
    """Or see and edit them, once it has some. The paper link is private, so this is only for a player's own pages."""
    buttons = []
    if awaits_moves(game):
        buttons.append((paper_path(game), _("Add the moves")))
    elif game.events.exists():
        if game.is_public and game.club.is_public:
            buttons.append((game.get_absolute_url(), _("Moves")))
        if game.is_from_paper:
            buttons.append((paper_path(game), _("Paper sheet")))
    return format_html_join(" ", BUTTON, buttons)
