"""Every dialog by its slug, in the order of the repairs page."""

from tournaments.dialogs.comings import DIALOGS as ATTENDANCE
from tournaments.dialogs.event import DIALOGS as SETUP
from tournaments.dialogs.prizes import DIALOGS as PRIZES
from tournaments.dialogs.scores import DIALOGS as SCORES
from tournaments.dialogs.tables import DIALOGS as SEATING

DIALOGS = {dialog.slug: dialog for dialog in (*ATTENDANCE, *SEATING, *SETUP, *PRIZES, *SCORES)}
