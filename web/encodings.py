"""The encodings that a director may choose for a file that is not Unicode."""

from django.utils.translation import gettext_lazy as _

ENCODING_NAMES = {
    "cp1252": _("Western (Windows-1252)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "cp1258": _("Vietnamese (Windows-1258)"),
    "cp1250": _("Central European (Windows-1250)"),
}
