"""A club's public tournaments and coming nights, in iCalendar (RFC 5545)."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club

WEEKS_AHEAD, DAYS_BACK, LINE_BYTES = 26, 365, 75


def escaped(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]+", " ", re.sub(r"([\\;,])", r"\\\1", text))


def folded(line: str) -> str:
    """The limit is in bytes, and a letter must not be split."""
    parts = [""]
    for letter in line:
        if len((parts[-1] + letter).encode()) > LINE_BYTES:
            parts.append(" ")
        parts[-1] += letter
    return "".join(f"{part}\r\n" for part in parts)


def in_utc(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ")


def event(uid: str, title: str, start: date, url: str, place: str = "") -> Iterator[str]:
    yield from ("BEGIN:VEVENT", f"UID:{uid}@tilehall", f"DTSTAMP:{in_utc(timezone.now())}")
    if isinstance(start, datetime):
        yield from (f"DTSTART:{in_utc(start)}", "DURATION:PT3H")
    else:
        yield f"DTSTART;VALUE=DATE:{start.isoformat().replace('-', '')}"
    if place:
        yield f"LOCATION:{escaped(place)}"
    yield from (f"SUMMARY:{escaped(title)}", f"URL:{url}", "END:VEVENT")


def calendar_of(club: Club, site: str) -> str:
    today = club.today()
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Tilehall//EN", f"X-WR-CALNAME:{escaped(club.name)}"]
    for each in club.tournaments.public().filter(starts_on__gte=today - timedelta(DAYS_BACK), is_rehearsal=False):
        lines += event(str(each.pk), each.name, each.starts_on, site + each.get_absolute_url())
    if first := club.next_night:
        # Night by night, as a repeating rule would need the time zone's rules spelled out.
        for week in range(WEEKS_AHEAD):
            day = first + timedelta(weeks=week)
            start = day if club.meets_at is None else datetime.combine(day, club.meets_at, club.zone)
            title = _("Club night at %(club)s") % {"club": club.name}
            lines += event(f"{club.pk}-{day}", title, start, site + club.get_absolute_url(), club.venue)
    return "".join(map(folded, [*lines, "END:VCALENDAR"]))
