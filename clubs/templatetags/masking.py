from django import template

from clubs.privacy.masking import shown

register = template.Library()
register.filter(shown)
