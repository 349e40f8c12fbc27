"""A dialog is a form and the service that it calls. The admin site and the API both offer every one."""

from tournaments.dialogs import comings, event, prizes, scores, tables
from tournaments.dialogs.base import DIALOGS, Dialog

__all__ = ["DIALOGS", "Dialog", "comings", "event", "prizes", "scores", "tables"]
