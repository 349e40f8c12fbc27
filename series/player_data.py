"""A series holds no players, but may be named after one."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from clubs.locks import LockOrder
from clubs.models import Club, Player
from clubs.privacy.mentions import Mention, mentions_in
from clubs.privacy.player_data import PlayerData
from clubs.privacy.redaction import Scrubber


def mentions(club: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    return mentions_in(club.series.all(), "name", _("Series"), scrubber)


PLAYER_DATA = PlayerData(
    locks=LockOrder.TOURNAMENT,
    holdings={},
    mentions=mentions,
    titles=lambda club: club.series.values_list("name", flat=True),
)
