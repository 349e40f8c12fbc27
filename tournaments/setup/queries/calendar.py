"""A club's public tournaments and coming nights, in iCalendar (RFC 5545)."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta

import icalendar
from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.privacy.masking import mask_of
from text.names import one_line
from tournaments.models import Trait

WEEKS_AHEAD, DAYS_BACK = 26, 365
NIGHT_LASTS = timedelta(hours=3)


def calendar_entry(uid: str, title: str, start: date, url: str, place: str = "") -> icalendar.Event:
    entry = icalendar.Event.new(
        uid=f"{uid}@tilehall", start=start, summary=one_line(title, 400), url=url, location=one_line(place) or None
    )
    if isinstance(start, datetime):
        entry.add("duration", NIGHT_LASTS)
    return entry


def calendar_of(name: str, clubs: Iterable[Club], site: str) -> bytes:
    calendar = icalendar.Calendar({"version": "2.0", "prodid": "-//Tilehall//EN"})
    calendar.add("x-wr-calname", icalendar.vText(name))
    for club in clubs:
        for entry in entries_of(club, site):
            calendar.add_component(entry)
    return bytes(calendar.to_ical())


def entries_of(club: Club, site: str) -> Iterator[icalendar.Event]:
    since = club.today() - timedelta(DAYS_BACK)
    mask = mask_of(club)
    for event in club.tournaments.public().filter(starts_on__gte=since).having(Trait.REAL).with_most_rounds():
        url = site + event.get_absolute_url()
        entry = calendar_entry(str(event.pk), event.name, event.starts_on, url, mask(event.venue))
        entry.add("duration", event.last_day - event.starts_on + timedelta(1))
        yield entry
    if first := club.next_night:
        # Night by night and in UTC, because a repeating rule would need the time zone's rules spelled out.
        title, url = _("Club night at %(club)s") % {"club": club.name}, site + club.get_absolute_url()
        for day in (first + timedelta(weeks=week) for week in range(WEEKS_AHEAD)):
            start = day if club.meets_at is None else datetime.combine(day, club.meets_at, club.zone).astimezone(UTC)
            yield calendar_entry(f"{club.pk}-{day}", title, start, url, mask(club.venue))
