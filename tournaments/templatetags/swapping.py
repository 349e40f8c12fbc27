from django import template

from tournaments.models import Round
from tournaments.rounds.forms import SwapForm

register = template.Library()


@register.filter
def swap_form(round_: Round) -> SwapForm:
    return SwapForm(None, round_)
