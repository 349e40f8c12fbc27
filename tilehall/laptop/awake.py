"""Keeps a laptop from sleeping while a round or a night is open, since phones and the room screen depend on it."""

import ctypes
import logging
import subprocess
import sys
from contextlib import suppress
from uuid import UUID

from nights.models import Night
from tilehall.backups.changes import stamp_file
from tournaments.models import Round, Tournament, Trait
from tournaments.models.kinds import kinds_with

logger = logging.getLogger(__name__)
# An event in which nothing has happened for this long was left open, and nobody is playing in it.
QUIET_SECONDS = 3 * 3600
# Windows's flags. The display is kept on too: it may be the room's screen, and newer laptops sleep when it goes off.
CONTINUOUS, SYSTEM_REQUIRED, DISPLAY_REQUIRED = 0x80000000, 1, 2
# Each holds for as long as `cat` runs. That ends when its input closes, so a Tilehall that is killed lets go too.
ON_A_MAC = ["caffeinate", "-d", "-i", "cat"]
ON_LINUX = ["systemd-inhibit", "--what=idle:sleep", "--who=Tilehall", "--why=Games are being played", "cat"]


def open_events() -> set[tuple[UUID, int]]:
    """Each one's id, and the version that every change to it raises. A league's rounds stay open for weeks."""
    tournaments = Tournament.objects.filter(
        finished_at=None,
        kind__in=kinds_with(Trait.ROUNDS),
        whereabouts__in=[Tournament.Whereabouts.HERE, Tournament.Whereabouts.BORROWED],
        divisions__rounds__state__in=[Round.State.PUBLISHED, Round.State.PLAYING],
    )
    nights = Night.objects.filter(closed_at=None)
    return {*tournaments.values_list("pk", "version"), *nights.values_list("pk", "version")}


class SleepBlock:
    """Use it from one lasting thread, since Windows ties the request to the thread that made it."""

    def __init__(self) -> None:
        self.is_held = False
        self.helper: subprocess.Popen[bytes] | None = None

    def hold(self) -> None:
        self.is_held = True
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetThreadExecutionState(
                ctypes.c_uint(CONTINUOUS | SYSTEM_REQUIRED | DISPLAY_REQUIRED)
            )
            return
        try:
            self.helper = subprocess.Popen(ON_A_MAC if sys.platform == "darwin" else ON_LINUX, stdin=subprocess.PIPE)
        except OSError as error:
            logger.warning("Tilehall cannot keep this computer awake, so turn its sleep off during play: %s", error)

    def let_go(self) -> None:
        self.is_held = False
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(CONTINUOUS))
        if self.helper:
            with suppress(subprocess.TimeoutExpired):
                self.helper.communicate(timeout=3)
            self.helper = None


class Vigil:
    def __init__(self) -> None:
        self.block = SleepBlock()
        self.changed_at: dict[tuple[UUID, int], float] | None = None  # By open event and version.

    def look(self, now: float) -> None:
        """Hold or let go, as the open events need. `now` is in seconds, as `time.time` gives them."""
        if self.changed_at is None:
            # An event that was open when Tilehall started has not changed since the site's last change.
            last_change = stamp_file().stat().st_mtime if stamp_file().exists() else 0
            self.changed_at = dict.fromkeys(open_events(), min(last_change, now))
        self.changed_at = {event: self.changed_at.get(event, now) for event in open_events()}
        is_needed = any(now - at < QUIET_SECONDS for at in self.changed_at.values())
        if is_needed and not self.block.is_held:
            self.block.hold()
        elif self.block.is_held and not is_needed:
            self.block.let_go()
