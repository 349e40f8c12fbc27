"""A reader's remarks, in the words that a page shows."""

from django.utils.translation import gettext as _

from text.names import one_line
from tournaments.formats.remarks import Remark

MOST_SHOWN, MOST_IN_A_DIVISION, MOST_LINES = 50, 8, 400


def told(remark: Remark) -> str:
    reason = one_line(remark.worded(_), 2200)
    if remark.line:
        at_its_line = _("Line %(line)d: %(reason)s") % {"line": remark.line, "reason": reason}
        return f"{one_line(remark.sheet)} · {at_its_line}" if remark.sheet else at_its_line
    return reason[:1].upper() + reason[1:]
