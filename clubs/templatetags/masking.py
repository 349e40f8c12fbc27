from uuid import UUID

from django import template

from clubs.privacy.masking import mask_for

register = template.Library()


@register.filter
def masked(text: str, club_id: UUID) -> str:
    """Free text as the public may read it."""
    return mask_for(club_id)(text)
