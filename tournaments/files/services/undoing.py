"""Taking an import back: its events are hidden and unrated at once, and a job then deletes them."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.models import AuditEntry, Dues, Player, User
from games.models import Game, Seat
from jobs.kinds import Attempt
from ratings.models import NationalList, NationalRating, Period, Pool
from ratings.services.periods import withdraw, withdraw_nights
from ratings.services.staleness import queue_replay
from ratings.services.unused_players import (
    Going,
    delete_unused,
    let_visitors_go,
    unused_players,
    unused_visitors,
)
from tournaments.changes.door import changing_many
from tournaments.files.night_store import night_store
from tournaments.files.services.importing import SWEEP, queue_for, read_others_again
from tournaments.files.services.reseeding import entries_beside, queue_reseeding
from tournaments.lists.services.rosters import restore_members
from tournaments.models import Entrant, Import, Tournament
from web.refusals import Conflict
from web.taking_turns import taking_turns

STORED = "import.stored"
PLAYERS_IN_A_SWEEP, PLAYERS_IN_A_COUNT = 200, 2000


def games_of(**tournaments: Any) -> Any:
    return Game.objects.filter(pairing__round__division__tournament__in=Tournament.objects.filter(**tournaments))


def has_changed(tournament: Tournament) -> bool:
    """By the log, and by what phones have sent. The version also rises when a player is renamed or merged."""
    from_phones = games_of(pk=tournament.pk).filter(Q(events__isnull=False) | Q(claims__isnull=False))
    return AuditEntry.objects.filter(subject=tournament.subject).exists() or from_phones.exists()


def noted_dues(batch: Import, players: list[str]) -> list[int]:
    return [paid for pk in players if (paid := batch.changed_members.get(pk, {}).get("dues"))]


def members_to_go(batch: Import) -> int:
    """How many of the import's new members the sweep would remove now."""
    club, count = batch.club, 0
    of_nights = night_store().going(batch)
    of_events: Going = {
        **of_nights,
        Entrant: Q(division__tournament__source__batch=batch),
        Seat: Q(game__in=games_of(source__batch=batch)) | of_nights[Seat],
    }
    for start in range(0, len(batch.added_players), PLAYERS_IN_A_COUNT):
        added = batch.added_players[start : start + PLAYERS_IN_A_COUNT]
        going: Going = {**of_events, Dues: Q(pk__in=noted_dues(batch, added))}
        players = set(map(UUID, added))
        unused = unused_visitors(club, players, going) | unused_players(club, players, going)
        count += club.memberships.filter(player__in=unused, is_erased=False).count()
    return count


def what_undo_deletes(entry: AuditEntry) -> str:
    if entry.before:
        return _("The ratings on this list are deleted, and any that they replaced come back.")
    batch = Import.objects.only("added_players", "changed_members", "club").get(pk=entry.about["import"])
    counts = {"events": batch.events.count(), "members": members_to_go(batch)}
    counts["games"] = night_store().count_games(batch)
    if not night_store().nights_of(batch):
        warning = _("To be deleted: tournaments, %(events)d; new members, %(members)d.")
    elif counts["events"]:
        warning = _("To be deleted: tournaments, %(events)d; games of nights, %(games)d; new members, %(members)d.")
    else:
        warning = _("To be deleted: games of nights, %(games)d; new members, %(members)d.")
    sentences = [warning % counts, _("Members used or edited since stay.")]
    if night_store().nights_of(batch):
        sentences.append(_("Its corrections to scores, dates, players, bingos and words are taken back."))
        sentences.append(_("A night stays, even with no games, if it has your paragraph or a fee that was paid."))
    if batch.changed_members.keys() - set(batch.added_players):
        sentences.append(_("Members get their earlier details back."))
    return " ".join(sentences)


def undo_import(actor: User, entry: AuditEntry) -> None:
    batch = Import.objects.select_for_update().defer("archive").get(pk=entry.about["import"])
    with changing_many(stored := Tournament.objects.filter(source__batch=batch)):
        tournaments = list(stored)
        if changed := next(filter(has_changed, tournaments), None):
            detail = _("%(name)s has been changed since it was imported.") % {"name": changed.name}
            raise Conflict("changed_since", detail)
        entries = entries_beside(batch)
        stored.update(is_public=False, is_rated=False)
        games_of(source__batch=batch).update(is_public=False)
    standing = Period.objects.filter(is_withdrawn=False)
    of_nights = list(standing.filter(subject__in=night_store().begin_undoing(batch)))
    periods = list(standing.filter(subject__in=[tournament.subject for tournament in tournaments]))
    for period in periods:
        withdraw(period)
    withdraw_nights(of_nights)
    periods += of_nights
    if entry.before:
        restore_list(entry.before)
    # Its new members have no earlier details: each goes whole, or stays whole. The sweep needs only their dues.
    new = {pk: batch.changed_members.pop(pk) for pk in batch.added_players if pk in batch.changed_members}
    if batch.changed_members:
        hand_on_earlier_values(batch)
    restore_members(actor, batch.club, batch.changed_members)
    dues = {pk: own | {"fields": {}} for pk, own in new.items() if own["dues"]}
    Import.objects.filter(pk=batch.pk).update(stage=Import.Stage.UNDONE, changed_members=dues)
    queue_for(batch, SWEEP)
    pools = Pool.objects.filter(pk__in={period.pool_id for period in periods})
    for pool in pools:
        queue_replay(pool, min(period.played_on for period in periods), club=batch.club)
    queue_reseeding(entries, batch.club)


def hand_on_earlier_values(batch: Import) -> None:
    """Where a later import replaced this one's value, its undo must bring back what was there before both."""
    later_ones = batch.club.imports.filter(stage=Import.Stage.DONE, stored_at__gt=batch.stored_at).order_by("stored_at")
    for later in later_ones.only("changed_members", "club").select_for_update():
        for pk in batch.changed_members.keys() & later.changed_members.keys():
            own, theirs = batch.changed_members[pk]["fields"], later.changed_members[pk]["fields"]
            for name in own.keys() & theirs.keys():
                before, after = own.pop(name)
                if theirs[name][0] == after:
                    theirs[name][0] = before
        later.save(update_fields=["changed_members"])


def restore_list(before: dict[str, Any]) -> None:
    if stored := NationalList.objects.filter(pk=before["list"]).first():
        spellings = dict(stored.ratings.values_list("player", "name"))  # The log holds no names.
        stored.ratings.all().delete()
        ratings = dict(before["ratings"])
        players = Player.objects.filter(pk__in=ratings).values_list("pk", flat=True)
        NationalRating.objects.bulk_create(
            NationalRating(national_list=stored, player_id=pk, rating=ratings[str(pk)], name=spellings.get(pk, ""))
            for pk in players
        )
        if not ratings:
            with changing_many(Tournament.objects.filter(seed_list=stored)):
                stored.delete()


def sweep_import(attempt: Attempt) -> None:
    """Afterwards `added_players` has those who stay members, for the import's page to name."""
    batch = Import.objects.defer("archive").get(pk=attempt.payload["import"])
    added = set(batch.added_players)
    sweep(batch, attempt)
    with attempt.finishing():
        members = map(str, batch.club.memberships.values_list("player", flat=True))
        Import.objects.filter(pk=batch.pk).update(added_players=sorted(added.intersection(members)), changed_members={})
        if batch.stored_at:
            read_others_again(batch)


def remove_unless_used(batch: Import, added: list[str]) -> None:
    """The dues that the import noted are no use of a member, so they are set aside, and given back to whoever stays."""
    club, players = batch.club, set(map(UUID, added))
    dues = list(own_dues := club.dues.filter(pk__in=noted_dues(batch, added)))
    own_dues.delete()
    let_visitors_go(club, players)
    delete_unused(club, players)
    staying = set(
        club.memberships.filter(player__in=[paid.player_id for paid in dues]).values_list("player", flat=True)
    )
    Dues.objects.bulk_create(paid for paid in dues if paid.player_id in staying)


def sweep(batch: Import, attempt: Attempt) -> None:
    """Delete the import's events, and those of its new players whom nothing else needs."""
    night_store().sweep(batch, attempt)
    doomed = list(Tournament.objects.filter(source__batch=batch))
    for done, tournament in enumerate(doomed):
        with taking_turns(), changing_many(Tournament.objects.filter(pk=tournament.pk)):
            attempt.report(done / len(doomed))
            games = list(games_of(pk=tournament.pk).values_list("pk", flat=True))
            tournament.delete()
            for start in range(0, len(games), 10_000):
                Game.objects.filter(pk__in=games[start : start + 10_000]).delete()
    batch.refresh_from_db(fields=["added_players"])
    while batch.added_players:
        with taking_turns():
            attempt.report(1)
            remove_unless_used(batch, batch.added_players[:PLAYERS_IN_A_SWEEP])
            batch.added_players = batch.added_players[PLAYERS_IN_A_SWEEP:]
            batch.save(update_fields=["added_players"])
