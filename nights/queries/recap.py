from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from nights.models import Night
from nights.queries.records import ClubRecord, best_of, fallen_on, milestones, seats_of
from nights.queries.tonight import games_of, people_of
from ratings.queries.current import period_changes
from text.figures import signed, won_lost


def recap(night: Night) -> str:
    """Plain text, to paste into an email."""
    return "\n".join(lines(night)).strip()


def told(record: ClubRecord) -> str:
    by_word: dict[str, list[str]] = {}
    for holder in record.holders:
        by_word.setdefault(holder.word, []).append(str(holder.player))
    return ", ".join(f"{word} {record.figure} ({', '.join(names)})".strip() for word, names in by_word.items())


def lines(night: Night) -> Iterator[str]:
    games = [game for game in games_of(night) if game.has_result]
    people, changes = people_of(night, games), period_changes(night.subject)
    yield f"{night.club}, {date_format(night.played_on)}"
    yield _("Players: %(players)d. Games: %(games)d.") % {"players": len(people), "games": len(games)}
    if newcomers := [str(person.attendance) for person in people if person.attendance.is_newcomer]:
        yield _("Welcome to %(names)s.") % {"names": ", ".join(newcomers)}
    yield ""
    for person in people:
        if person.half_wins or person.half_losses:
            change = changes.get(person.attendance.player_id)
            rating = f"  ({f'{change.after} {signed(change.change)}'.strip()})" if change else ""
            yield f"{person.attendance}  {won_lost(person.half_wins, person.half_losses, person.spread)}{rating}"
    yield ""
    for record in best_of(seats_of(night.club).filter(game__night_game__night=night)):
        yield f"{record.title}: {told(record)}"
    for new, old in fallen_on(night):
        yield _("A club record fell. %(title)s: %(new)s beats %(old)s.") % {
            "title": new.title,
            "new": told(new),
            "old": told(old),
        }
    for player, wins in milestones(night.club, Night.objects.filter(pk=night.pk)):
        yield _("%(name)s reached win number %(wins)d.") % {"name": player, "wins": wins}
