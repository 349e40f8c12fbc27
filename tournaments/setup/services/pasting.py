"""Turning a pasted list into the club's players."""

from collections import defaultdict

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import names
from clubs.models import Club, Player, User
from clubs.services.players import add_players
from ratings.services.seeds import check_rating
from text.names import name_key
from tournaments.files.queries.previews import told
from tournaments.formats.paste import Pasted, read_paste
from tournaments.formats.remarks import FormatError
from tournaments.models import Division, Entrant
from tournaments.setup.services.entrants import MOST_ENTRANTS, Entry, enter_players
from web.refusals import BadInput

SPARE_LINES = 100  # For headings and titles. The exact number of players is checked as they are entered.


def check_length(text: str, divisions: int) -> None:
    lines = sum(bool(line.strip()) for line in text.splitlines())
    if lines > divisions * MOST_ENTRANTS + SPARE_LINES:
        detail = _("This list has %(lines)d lines, and a division takes at most %(most)d players.")
        raise BadInput("too_many_players", detail % {"lines": lines, "most": MOST_ENTRANTS}, field="players")


def entries_from_paste(*, actor: User, club: Club, text: str, divisions: int = 1) -> list[Entry]:
    """A name that one member has, whatever its case, is that member. Any other is a new player."""
    check_length(text, divisions)
    members = defaultdict(list)
    for member in Player.objects.members_of(club):
        members[name_key(member.full_name)].append(member)
    wanted: dict[str, Pasted] = {}
    try:
        listed = read_paste(text)
    except FormatError as error:
        raise BadInput("unreadable", told(error.remark), field="players") from None
    for pasted in listed:
        try:
            key = name_key(names.tidy(pasted.name))
            check_line(pasted, wanted.get(key), members[key])
        except BadInput as refusal:
            detail = _("Line %(line)d: %(fault)s") % {"line": pasted.line, "fault": refusal.detail}
            raise BadInput(refusal.code, detail, field="players") from None
        wanted[key] = pasted
    new = [key for key in wanted if not members[key]]
    for key, player in zip(
        new, add_players(actor=actor, club=club, names=[wanted[key].name for key in new]), strict=True
    ):
        members[key].append(player)
    made = set(new)
    return [Entry(members[key][0], pasted.rating, key in made) for key, pasted in wanted.items()]


def check_line(pasted: Pasted, earlier: Pasted | None, namesakes: list[Player]) -> None:
    if pasted.rating:
        check_rating(pasted.rating)
    if earlier:
        detail = _("%(name)s is also on line %(line)d. If they are two people, add something to one name.")
        raise BadInput("entered_twice", detail % {"name": pasted.name, "line": earlier.line})
    if len(namesakes) > 1:
        detail = _("More than one member is called %(name)s. Leave this line out, and choose from the members later.")
        raise BadInput("name_shared", detail % {"name": pasted.name})


@transaction.atomic
def enter_pasted(
    *, actor: User, division: Division, players: str, member: Player | None, missed_as: str
) -> list[Entrant]:
    entries = entries_from_paste(actor=actor, club=division.tournament.club, text=players)
    entries += [Entry(member)] if member else []
    if not entries:
        raise BadInput("name_missing", _("A name is needed."), field="players")
    return enter_players(actor=actor, division=division, entries=entries, missed_as=missed_as)
