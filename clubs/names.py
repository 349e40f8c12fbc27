"""A name as it is stored."""

import unicodedata

from django.utils.translation import gettext as _

from text.names import LONGEST_NAME, is_visible, without_unseen
from web.refusals import BadInput


def tidy(text: str, *, field: str = "name") -> str:
    """Return a name as it is stored, or refuse it."""
    name = " ".join(unicodedata.normalize("NFC", without_unseen(text)).split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise BadInput("name_unprintable", _("A name cannot hold control characters."), field=field)
    if not is_visible(name):
        raise BadInput("name_missing", _("A name is needed."), field=field)
    if len(name) > LONGEST_NAME:
        detail = _("A name can have at most %(most)d characters.") % {"most": LONGEST_NAME}
        raise BadInput("name_too_long", detail, field=field)
    return name
