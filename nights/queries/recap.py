"""The weekly sheet as plain text, for mail."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from nights.links import weekly_sheet_path
from nights.models import Night
from nights.queries.weekly_sheet import WeeklySheet, told, weekly_sheet
from ratings.queries.current import period_changes
from text.figures import halves, rounded, signed, won_lost
from web.addresses import address_for_mail, is_only_for_this_laptop


def recap(night: Night) -> str:
    sheet = weekly_sheet(night)
    heading = [f"{night.club}, {date_format(night.played_on)}", sheet.counts]
    honours = [f"{roll.title}: {told(roll.leaders)}" for roll in sheet.honours]
    parts = (
        *(heading, [sheet.note], sheet.news),
        titled(_("Won–lost, spread, and in brackets any new rating"), list(records_of_the_night(sheet))),
        sheet.bests,
        [game.scoreline for game in sheet.games],
        titled(f"{_('Season table')}, {sheet.season}", list(season_lines(sheet))),
        titled(_("Honours"), honours),
        list(link_to(night)),
    )
    return "\n\n".join(filter(None, map("\n".join, parts)))


def titled(title: str, lines: list[str]) -> list[str]:
    return [title, *lines] if lines else []


def records_of_the_night(sheet: WeeklySheet) -> Iterator[str]:
    changes = period_changes(sheet.night.subject)
    for person in sheet.people:
        if person.half_wins or person.half_losses:
            change = changes.get(person.attendance.player_id)
            rating = f"  ({f'{change.after} {signed(change.change)}'.strip()})" if change else ""
            yield f"{person.attendance}  {won_lost(person.half_wins, person.half_losses, person.spread)}{rating}"


def season_lines(sheet: WeeklySheet) -> Iterator[str]:
    for row, _tonight in sheet.rows:
        if row.games:
            record = f"{halves(row.half_wins)}–{halves(2 * row.games - row.half_wins)}"
            yield f"{f'{row.rank}.' if row.rank else '–'} {row.player}  {record}  ({rounded(row.win_rate):.0f}%)"


def link_to(night: Night) -> Iterator[str]:
    if not is_only_for_this_laptop(site := address_for_mail()):
        yield _("The sheet, to read or print: %(link)s") % {"link": site + weekly_sheet_path(night)}
