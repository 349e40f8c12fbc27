"""Turning a pasted list into the club's players."""

from django.utils.translation import gettext as _

from clubs import names
from clubs.matching import candidates
from clubs.models import Club, Player, User
from clubs.services.visitors import enrol_visitors
from ratings.services.seeds import check_rating
from text.names import fold, name_key, one_line
from tournaments.changes.door import changing
from tournaments.formats.events import FilePlayer, Reading
from tournaments.formats.headings import label_in
from tournaments.lists.pastes import ListUnclear, reading_of_paste
from tournaments.lists.questions import wording_of
from tournaments.lists.remarks import told
from tournaments.lists.services.layouts import remember_layouts
from tournaments.lists.services.rosters import update_members
from tournaments.lists.tables import tables_data
from tournaments.models import Division, Entrant, Tournament, Trait
from tournaments.setup.services.entrants import MOST_ENTRANTS, Entry, enter_players, invented_by, new_players
from web.refusals import BadInput

SPARE_LINES = 100  # For headings and titles. The exact number of players is checked as they are entered.


def check_length(text: str, divisions: int) -> None:
    lines = sum(bool(line.strip()) for line in text.splitlines())
    if lines > divisions * MOST_ENTRANTS + SPARE_LINES:
        detail = _("This list has %(lines)d lines, and a division takes at most %(most)d players.")
        raise BadInput("too_many_players", detail % {"lines": lines, "most": MOST_ENTRANTS}, field="players")


def understood(club: Club, text: str) -> Reading:
    reading = reading_of_paste(club, text)
    if reading.is_layout_in_doubt:
        detail = _("It is not plain what the list's columns mean. Give it a heading, such as Name, Rating, Team.")
        raise ListUnclear("columns_unclear", detail, reading)
    if reading.problem:
        raise BadInput("unreadable", told(reading.problem.remark), field="players")
    if reading.unanswered:
        question = reading.unanswered[0]
        detail = f"{wording_of(question)} {next(iter(reading.questions[question].values()))}"
        raise ListUnclear("questions_open", detail, reading)
    return reading


def division_name(written: str) -> str:
    """ "Division B" is B."""
    return one_line(label_in([written]).get("division", written))


def divisions_named(club: Club, text: str) -> list[str]:
    """Those that the list puts people in. Letters and numbers are sorted, and other names keep the list's order."""
    found: dict[str, str] = {}
    for person in understood(club, text).people:
        if name := division_name(person.division):
            found.setdefault(fold(name), name)
    named = list(found.values())
    return sorted(named, key=lambda name: fold(name).zfill(2)) if all(len(name) <= 2 for name in named) else named


def entries_from_paste(*, actor: User, tournament: Tournament, text: str, divisions: int = 1) -> list[Entry]:
    """A name that one member or visitor has, whatever its case, is theirs. One that is in doubt needs an answer.

    Details such as a membership number go to the members who have none yet. A rehearsal changes no member.
    """
    check_length(text, divisions)
    club = tournament.club
    reading = understood(club, text)
    wanted: dict[str, FilePlayer] = {}
    for pasted in reading.people:
        try:
            key = pasted.member or name_key(names.tidy(pasted.name))
            check_line(pasted, wanted.get(key))
        except BadInput as refusal:
            detail = _("Line %(line)d: %(fault)s") % {"line": pasted.line, "fault": refusal.detail}
            raise BadInput(refusal.code, detail, field="players") from None
        wanted[key] = pasted
    known = {str(player.pk): player for player in candidates(club)}
    known |= {name_key(player.full_name): player for player in invented_by(tournament)}
    players = {key: known[key] for key in wanted if key in known}
    new = [key for key in wanted if key not in players]
    added = new_players(actor, tournament, [wanted[key].name for key in new], field="players", join_today=False)
    players |= dict(zip(new, added, strict=True))
    if Trait.PRACTICE not in tournament.traits:
        enrol_visitors(actor, club, (player.pk for player in players.values()), join_today=False)
        update_members(club, {str(players[key].pk): pasted for key, pasted in wanted.items()}, only_empty=True)
    remember_layouts(club, tables_data(reading))
    return [
        Entry(
            players[key],
            pasted.rating,
            one_line(pasted.team),
            one_line(pasted.category),
            division_name(pasted.division),
        )
        for key, pasted in wanted.items()
    ]


def check_line(pasted: FilePlayer, earlier: FilePlayer | None) -> None:
    if pasted.rating:
        check_rating(pasted.rating)
    if earlier:
        detail = _("%(name)s is also on line %(line)d. If they are two people, add something to one name.")
        raise BadInput("entered_twice", detail % {"name": pasted.name, "line": earlier.line})


def by_division(entries: list[Entry], divisions: list[Division], usual: Division) -> dict[Division, list[Entry]]:
    """An entry that names none goes to the usual one. So do all, if the list and the event have one division each."""
    if len(divisions) == 1 and len({fold(entry.division) for entry in entries} - {""}) <= 1:
        return {usual: entries}
    called = {fold(division.name): division for division in divisions} | {"": usual}
    shares: dict[Division, list[Entry]] = {}
    for entry in entries:
        if fold(entry.division) not in called:
            detail = _("%(name)s is listed in division %(division)s, which this event does not have.")
            facts = {"name": entry.player.full_name, "division": entry.division}
            raise BadInput("unknown_division", detail % facts, field="players")
        shares.setdefault(called[fold(entry.division)], []).append(entry)
    return shares


def enter_pasted(
    *, actor: User, division: Division, players: str, member: Player | None, missed_as: str
) -> list[Entrant]:
    with changing(actor, division.tournament, needs=None) as tournament:
        entries = entries_from_paste(actor=actor, tournament=tournament, text=players)
        entries += [Entry(member)] if member else []
        if not entries:
            raise BadInput("name_missing", _("A name is needed."), field="players")
        shares = by_division(entries, list(division.tournament.divisions.all()), division)
        return [
            entrant
            for own, share in shares.items()
            for entrant in enter_players(actor=actor, division=own, entries=share, missed_as=missed_as)
        ]
