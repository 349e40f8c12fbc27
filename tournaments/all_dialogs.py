"""Every dialog by its slug, for the URL files."""

from tournaments.entries.dialogs import DIALOGS as ENTRIES
from tournaments.repairs.dialogs.attendance import DIALOGS as ATTENDANCE
from tournaments.repairs.dialogs.fixtures import DIALOGS as FIXTURES
from tournaments.repairs.dialogs.scores import DIALOGS as SCORES
from tournaments.repairs.dialogs.seating import DIALOGS as SEATING
from tournaments.reports.dialogs import DIALOGS as PRIZES
from tournaments.setup.dialogs import DIALOGS as SETUP
from tournaments.setup.division_dialogs import DIALOGS as DIVISIONS

GROUPS = (FIXTURES, ATTENDANCE, SEATING, SETUP, PRIZES, SCORES, DIVISIONS, ENTRIES)
DIALOGS = {dialog.slug: dialog for group in GROUPS for dialog in (*group.listed, *group.unlisted)}
