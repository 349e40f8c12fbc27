"""Every dialog by its slug, in the order of the repairs page."""

from tournaments.repairs.dialogs.attendance import DIALOGS as ATTENDANCE
from tournaments.repairs.dialogs.scores import DIALOGS as SCORES
from tournaments.repairs.dialogs.seating import DIALOGS as SEATING
from tournaments.setup.dialogs import DIALOGS as SETUP
from tournaments.standings.dialogs import DIALOGS as PRIZES

DIALOGS = {dialog.slug: dialog for dialog in (*ATTENDANCE, *SEATING, *SETUP, *PRIZES, *SCORES)}
