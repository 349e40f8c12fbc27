"""Tournaments' part in merging, exporting and erasing players."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from functools import partial

from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.locks import LockOrder
from clubs.mail.kept import erase_letters
from clubs.models import Club, Letter, Player
from clubs.privacy.mentions import Mention, key_of
from clubs.privacy.player_data import Holding, Joining, PlayerData
from clubs.privacy.redaction import Scrubber
from games.models import Seat
from games.player_data import CALLED_OFF
from text.names import fold
from tournaments.changes.door import changing_many
from tournaments.changes.sign_ups import delete_entrants
from tournaments.files.queries.previews import kept_preview
from tournaments.joining import can_be_one, join_entries, part_entries
from tournaments.models import Entrant, Import, ImportedEvent, Round, SignUp, Tournament, Trait
from tournaments.models.kinds import kinds_with
from tournaments.rounds.services.results import HOST


def changing_their_events(players: list[Player], clubs: Collection[Club]) -> AbstractContextManager[None]:
    entered = Entrant.objects.filter(player__in=players).values("division__tournament")
    signed_up = SignUp.objects.filter(player__in=players).values("tournament")
    return changing_many(Tournament.objects.filter(Q(pk__in=entered) | Q(pk__in=signed_up) | Q(club__in=clubs)))


def return_later_games(keep: Player, drop: Player) -> None:
    """When a merge is undone, an entry takes all its games back, even those played since."""
    is_theirs = Q(game__pairing__first__player=drop) | Q(game__pairing__second__player=drop)
    Seat.objects.filter(is_theirs, player=keep).update(player=drop)


def forget(sign_up: SignUp) -> None:
    erase_letters(sign_up.tournament.club, [Letter.reader_for(sign_up)], sign_up.email, sign_up.player)
    sign_up.delete()


def sign_ups_of(club: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    """One is surely theirs if it was accepted as theirs, or gives their email or phone as well as their name."""
    names, waiting = set(map(fold, scrubber.names)), SignUp.objects.filter(tournament__club=club)
    email, phone = club.memberships.values_list("email", "phone").get(player=player)
    for request in waiting.filter(Q(player=None) | Q(player=player)).select_related("tournament"):
        has_name = fold(request.name) in names
        has_contact = bool({email.lower(), phone} & {request.email.lower(), request.phone} - {""})
        if request.player_id or has_name or has_contact:
            text = ", ".join(filter(None, [request.name, request.email, request.phone, request.tournament.name]))
            is_tied = bool(request.player_id) or (has_name and has_contact)
            yield Mention(key_of(waiting, request.pk), gettext("Sign-up"), text, partial(forget, request), is_tied)


def uploads_of(club: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    """Those that were never stored, and so still hold their files."""
    waiting = club.imports.filter(stage=Import.Stage.PREVIEW).defer("archive")
    for batch in waiting:
        is_tied = str(player.pk) in kept_preview(batch)["members"].values()
        if is_tied or scrubber.finds(batch.preview) or scrubber.is_named_in(batch.preview):
            emptied = {"stage": Import.Stage.UNDONE, "archive": b"", "preview": {}, "choices": {}}
            discard = partial(waiting.filter(pk=batch.pk).update, **emptied)
            yield Mention(key_of(waiting, batch.pk), gettext("Uploaded file"), batch.name, discard, is_tied)


def mentions(club: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    yield from sign_ups_of(club, player, scrubber)
    yield from uploads_of(club, player, scrubber)


def stop_offering(club: Club, player: Player) -> None:
    """An upload that stays must not offer them as the member whom one of its names could mean."""
    for batch in club.imports.filter(stage=Import.Stage.PREVIEW).defer("archive"):
        for doubt in kept_preview(batch)["doubts"]:
            doubt["members"] = [member for member in doubt["members"] if member["id"] != str(player.pk)]
        batch.save(update_fields=["preview"])


def forget_earlier_details(club: Club, player: Player) -> None:
    """An import keeps the details that it replaced, so that it can be undone."""
    own = {str(pk) for pk in (player.pk, *Player.objects.filter(merged_into=player).values_list("pk", flat=True))}
    for batch in club.imports.filter(stage=Import.Stage.DONE).only("changed_members", "club"):
        if not own.isdisjoint(batch.changed_members):
            batch.changed_members = {pk: kept for pk, kept in batch.changed_members.items() if pk not in own}
            batch.save(update_fields=["changed_members"])


def leave_coming_events(club: Club, player: Player) -> None:
    """One who has paid stays listed as withdrawn, so that the event's accounts do not change."""
    run_here = Tournament.objects.filter(club=club, finished_at=None).exclude(whereabouts__in=Tournament.AWAY)
    coming = run_here.exclude(divisions__rounds__state__in=Round.PUBLIC_STATES)
    entries = player.entries.filter(division__tournament__in=coming)
    delete_entrants(entries.filter(fee_paid=None))
    entries.update(is_withdrawn=True)


def erase(club: Club, player: Player, scrubber: Scrubber) -> None:
    closely = scrubber.in_own_affairs()
    played = Round.objects.filter(division__tournament__club=club, division__entrants__player=player)
    closely.clean_rows(played, "paired_from")
    stop_offering(club, player)
    forget_earlier_details(club, player)
    entries = {str(pk) for pk in player.entries.values_list("pk", flat=True)}
    for source in ImportedEvent.objects.filter(batch__club=club, tournament__divisions__entrants__player=player):
        source.extras = {entrant: extras for entrant, extras in source.extras.items() if entrant not in entries}
        source.save(update_fields=["extras"])
    leave_coming_events(club, player)


PLAYER_DATA = PlayerData(
    locks=LockOrder.TOURNAMENT,
    holdings={
        "tournaments": Holding(
            Entrant,
            "division__tournament__club",
            {
                "name": "division__tournament__name",
                "starts_on": "division__tournament__starts_on",
                "division": "division__name",
                **{name: name for name in ("seed_rating", "team", "category", "fee_paid", "fixed_table")},
            },
            once_per="division__tournament",
            logged_as="tournament",
            clash=_(
                "Both are entered in the same event, so they cannot be merged. "
                "If it is a rehearsal, delete it first. If it has not begun, remove one of them from it."
            ),
            joining=Joining(can_be_one, join_entries, part_entries),
            erased={"fixed_table": None},
            made_up=Q(division__tournament__kind__in=kinds_with(Trait.PRACTICE)),
        ),
        "sign_ups": Holding(
            SignUp,
            "tournament__club",
            {
                "tournament": "tournament__name",
                **{name: name for name in ("at", "state", "name", "email", "phone", "rating", "fee_tier", "answers")},
            },
        ),
    },
    changing=changing_their_events,
    after_move=return_later_games,
    erase=erase,
    mentions=mentions,
    no_clash={"games": CALLED_OFF & Q(game__host=HOST, game__pairing=None)},
)
