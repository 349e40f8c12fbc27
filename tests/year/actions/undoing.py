"""Undo of anything, and going back to a backup."""

from collections import Counter
from copy import deepcopy

from clubs.audit.undo import COMPENSATIONS, undo_entry
from clubs.models import AuditEntry
from tests.year.backups import go_back_to, read_as_later, take_backup
from tests.year.deeds import Deed, NothingToDo, action
from tilehall.backups.names_since import keep_names_hidden


def offered(turn):
    standing = AuditEntry.objects.filter(action__in=COMPENSATIONS, is_undone=False, is_from_afar=False)
    return standing.filter(club__in=turn.site.directors).select_related("club").order_by("-pk")


def undoing(turn, entry, **effect):
    deed = Deed(undo_entry, actor=turn.director_of(entry), entry=entry)
    is_of_people = entry.action.startswith(("players.merged", "import.", "entrant.reassigned"))
    return deed.expecting(
        undoes=entry.pk, may_refund=is_of_people, is_wholesale=entry.action.startswith("import."), **effect
    )


def as_played(facts):
    """An undo may make a row again under another id. A laptop may hear of a recall in the same step."""
    events = {pk: event._replace(whereabouts="") for pk, event in facts.events.items()}
    rows = [Counter(map(repr, table.values())) for table in (facts.pairings, facts.unplayed, facts.penalties)]
    entrants = {pk: row[:4] for pk, row in facts.entrants.items()}
    return facts.scores, events, entrants, *rows


@action(6, at_the_venue=True)
def undo_the_last_change(turn):
    entries, earlier = turn.site.last_change or ((), None)
    entry = turn.pick(offered(turn).filter(pk__in=entries)[:1])
    latest = turn.facts

    def is_as_before(before, after):
        # The web's news of a withdrawal can take off the list, at once, the player whom the undo has put back.
        has_news = AuditEntry.objects.filter(pk__gt=entry.pk, action="loan.withdrew").exists()
        if len(entries) == 1 and before == latest and not has_news:
            assert as_played(after) == as_played(earlier), f"The undo left: {earlier.differences(after)}"

    return undoing(turn, entry, then=is_as_before)


@action(3, at_the_venue=True)
def undo_something_older(turn):
    return undoing(turn, turn.pick(offered(turn)[: turn.pick([5, 40])]))


def back_up(*, year):
    year.backup = take_backup(), year.home.facts, deepcopy(year.home.tally)


@action(0.3)
def make_a_backup(turn):
    return Deed(back_up, year=turn.year).only_looking()


def hidden_players(facts):
    return {pk for pk, player in facts.players.items() if player.privacy != "full"}


def restore(*, year):
    (backup, facts, tally), home = year.backup, year.home
    later, hidden = read_as_later(), hidden_players(home.facts)
    go_back_to(backup)
    year.stale, home.tally, home.last_change = [], deepcopy(tally), None
    home.take_as_found()
    assert home.facts == facts, f"The backup lacks: {facts.differences(home.facts)}"
    keep_names_hidden(later)
    home.take_as_found()
    shown = {pk for pk, player in home.facts.players.items() if not player.merged_into} - hidden_players(home.facts)
    assert not hidden & shown, "The restore has published a hidden name."


@action(0.5)
def restore_the_backup(turn):
    if turn.year.backup is None:
        raise NothingToDo
    return Deed(restore, year=turn.year)
