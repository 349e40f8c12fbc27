"""Tournaments' part in merging, exporting and erasing players."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db.models import F, Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.locks import LockOrder
from clubs.models import Club, Player
from clubs.privacy.mentions import Mention, key_of
from clubs.privacy.player_data import Holding, Joining, PlayerData
from clubs.privacy.redaction import Scrubber
from games.models import Seat
from games.player_data import CALLED_OFF
from text.name_forms import names_alike
from text.names import fold
from tournaments.changes.door import changing_many
from tournaments.changes.joining import can_be_one, join_entries, part_entries
from tournaments.changes.sign_ups import delete_entrants
from tournaments.entries.services.answering import forget_sign_ups
from tournaments.files.queries.previews import kept_preview
from tournaments.files.services.reseeding import reseed_after_a_merge
from tournaments.models import Entrant, Import, ImportedEvent, Payment, Round, SignUp, Tournament, Trait
from tournaments.models.kinds import kinds_with
from tournaments.rounds.services.results import HOST


def addresses_followed(players: list[Player]) -> dict[int, tuple[UUID, str]]:
    """By entry whose letters follow one of these members: the player, and their address."""
    entries = SignUp.objects.filter(
        player__in=players, follows_member=True, player__memberships__club=F("tournament__club")
    )
    return {
        pk: (player, email) for pk, player, email in entries.values_list("pk", "player", "player__memberships__email")
    }


@contextmanager
def changing_their_events(players: list[Player], clubs: Collection[Club]) -> Iterator[None]:
    theirs = (
        Q(pk__in=Entrant.objects.filter(player__in=players).values("division__tournament"))
        | Q(pk__in=SignUp.objects.filter(player__in=players).values("tournament"))
        | Q(pk__in=Payment.objects.filter(player__in=players).values("tournament"))
    )
    with changing_many(Tournament.objects.filter(theirs | Q(club__in=clubs)), may_overfill=False):
        before = addresses_followed(players)
        yield
        # An entry that passes to a member with another address keeps the one that its sender has been told of.
        for pk, (player, address) in addresses_followed(players).items() if before else ():
            if pk in before and before[pk][0] != player and before[pk][1] not in ("", address):
                SignUp.objects.filter(pk=pk).update(follows_member=False, email=before[pk][1])


def return_later(keep: Player, drop: Player, since: datetime) -> None:
    """When a merge is undone, an entry takes back all its games, its form and its payments, even the later ones."""
    is_theirs = Q(game__pairing__first__player=drop) | Q(game__pairing__second__player=drop)
    Seat.objects.filter(is_theirs, player=keep).update(player=drop)
    for one, other in ((keep, drop), (drop, keep)):
        SignUp.objects.filter(player=one, entrant__player=other).update(player=other)

    def events_of(player: Player) -> set[UUID]:
        entered = player.entries.values_list("division__tournament", flat=True)
        return {*entered, *player.sign_ups.values_list("tournament", flat=True)}

    keep.payments.filter(tournament__in=events_of(drop) - events_of(keep), at__gte=since).update(player=drop)


def sign_ups_of(club: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    """One is surely theirs if it was accepted as theirs, or gives their email or phone as well as their name.

    A family shares its address, so that counts only beside a name which is like theirs.
    """
    names, waiting = set(map(fold, scrubber.names)), SignUp.objects.filter(tournament__club=club)
    email, phone = club.memberships.values_list("email", "phone").get(player=player)
    for request in waiting.filter(Q(player=None) | Q(player=player)).select_related("tournament"):
        has_name = fold(request.name) in names
        has_contact = bool({email.lower(), phone} & {request.email.lower(), request.phone} - {""})
        is_alike = has_contact and names_alike([request.name], {name: name for name in scrubber.names})
        if request.player_id or has_name or is_alike:
            text = ", ".join(filter(None, [request.name, request.email, request.phone, request.tournament.name]))
            is_tied = bool(request.player_id) or (has_name and has_contact)
            forget = partial(forget_sign_ups, request.tournament, [request])
            yield Mention(key_of(waiting, request.pk), gettext("Sign-up"), text, forget, is_tied)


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
    """Their payments stay, so that the event's accounts do not change."""
    run_here = Tournament.objects.filter(club=club, finished_at=None).exclude(whereabouts__in=Tournament.AWAY)
    coming = run_here.exclude(divisions__rounds__state__in=Round.PUBLIC_STATES)
    delete_entrants(player.entries.filter(division__tournament__in=coming))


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
                **{name: name for name in ("seed_rating", "team", "category", "fee_due", "fixed_table")},
            },
            once_per="division__tournament",
            logged_as="tournament",
            clash=_(
                "Both have been paired in the same event, so they cannot be merged. "
                "If it is a rehearsal, delete it first. If round 1 is only a draft, remove one of them from the event."
            ),
            joining=Joining(can_be_one, join_entries, part_entries),
            undecided=Q(number=None, division__tournament__finished_at=None),
            erased={"fixed_table": None},
            not_theirs=Q(division__tournament__kind__in=kinds_with(Trait.PRACTICE)),
        ),
        "sign_ups": Holding(
            SignUp,
            "tournament__club",
            {
                "tournament": "tournament__name",
                **{name: name for name in ("at", "state", "name", "email", "phone", "rating", "fee_tier", "answers")},
            },
            not_theirs=Q(is_members_own=False),
        ),
        "payments": Holding(
            Payment,
            "tournament__club",
            {"tournament": "tournament__name", **{name: name for name in ("at", "amount", "is_refund")}},
            not_theirs=Q(tournament__kind__in=kinds_with(Trait.PRACTICE)),
        ),
    },
    changing=changing_their_events,
    return_later=return_later,
    after_move=reseed_after_a_merge,
    erase=erase,
    mentions=mentions,
    no_clash={"games": CALLED_OFF & Q(game__host=HOST, game__pairing=None)},
)
