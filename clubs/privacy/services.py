"""Giving a person what a club holds about them, and erasing it."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from clubs import audit
from clubs.access import require_director
from clubs.mail.kept import erase_letters, readers_of
from clubs.models import AuditEntry, Club, Player, User
from clubs.models.players import FormerName
from clubs.privacy.aliases import names_of, with_duplicates
from clubs.privacy.masking import Mask, mask_for
from clubs.privacy.mentions import Mention
from clubs.privacy.player_data import APPS, HOLDINGS, Holding, replacing_players
from clubs.privacy.redaction import Scrubber, ThoroughScrubber
from clubs.privacy.written import (
    addresses_naming,
    erase_from_own_texts,
    mentions_in_association,
    mentions_in_club,
    partial_mentions,
    titles_naming,
    titles_of,
)
from clubs.services.merging import MERGED_ACROSS
from clubs.services.players import clubs_beyond, locked_member, must_stay_hidden, set_privacy
from jobs.models import Job
from web.texts import Use, fields_for

ENTRIES_IN_A_QUERY = 10_000


def scrubber_for(selves: list[Player], club: Club) -> Scrubber:
    """It spares other members' names."""
    own = [str(player.pk) for player in selves]
    roster = club.memberships.values("player")
    members = Player.objects.filter(Q(pk__in=roster) | Q(merged_into__in=roster))
    others = {name for names in members.exclude(pk__in=own).values_list("name", "full_name") for name in names}
    others |= set(FormerName.objects.filter(club=club).exclude(player__in=selves).values_list("name", flat=True))
    return Scrubber(names_of(selves), selves[0].stand_in, others)


def scrubbers_for(actor: User, club: Club, player: Player) -> dict[Club, Scrubber]:
    """For each club that the erasure reaches: all the person's, unless someone else directs one of them."""
    is_shared, selves = clubs_beyond(actor, player).exists(), with_duplicates(player)
    clubs = [club] if is_shared else Club.objects.filter(memberships__player=player)
    return {reached: scrubber_for(selves, reached) for reached in clubs}


def associations_over(clubs: Iterable[Club]) -> QuerySet[Club]:
    return Club.objects.filter(affiliates__club__in=list(clubs)).distinct()


class TextsToReview(NamedTuple):
    """The public texts that a director may want to rewrite, once a name is hidden."""

    unmasked: list[Mention]  # Left as they were typed: titles, and texts with only a first name or a surname.
    withheld: list[Mention]  # These have the name in an email or web address, which visitors then cannot see.


def texts_to_review(club: Club, player: Player) -> TextsToReview:
    if player.privacy == Player.Privacy.FULL:
        return TextsToReview([], [])
    scrubber = scrubber_for(with_duplicates(player), club)
    unmasked = [*titles_naming(club, scrubber), *partial_mentions(club, scrubber)]
    return TextsToReview(unmasked, list(addresses_naming(club, scrubber)))


def mentions_of(*, actor: User, club: Club, player: Player) -> list[Mention]:
    """What holds the person's name outside their own games and events."""
    require_director(actor, club)
    scrubbers, found = scrubbers_for(actor, club, player), list[Mention]()
    for reached, scrubber in scrubbers.items():
        found += [mention for app in APPS for mention in app.mentions(reached, player, scrubber)]
        found += mentions_in_club(reached, player, scrubber)
    if not clubs_beyond(actor, player).exists():  # Otherwise the name is kept, and goes on being masked.
        for association in associations_over(scrubbers).exclude(memberships__player=player):
            found += mentions_in_association(association, player, scrubber_for(with_duplicates(player), association))
    return found


def scrub_log(club: Club, selves: list[Player], scrubber: Scrubber) -> None:
    """An entry is their own affair if it names them, or belongs to one of their games or events."""
    ids = {str(player.pk) for player in selves}
    subjects = {
        f"{holding.logged_as}:{pk}"
        for holding in HOLDINGS.values()
        if holding.logged_as
        for pk in holding.of(selves[0], club).values_list(holding.once_per, flat=True)
    }
    has_namesake = bool(scrubber.names & scrubber.spared)
    own = [
        pk
        for pk, subject, about in club.log.values_list("pk", "subject", "about").iterator()
        if about.get("player") in ids
        or (subject in subjects and not (has_namesake and "player" in about))
        or scrubber.is_named_in(about)
    ]
    texts, closely = ("about", "before", "after", "reason"), scrubber.in_own_affairs()
    # Any entry may be about a namesake, so only the names that nobody shares go from all of them. An undo can put a
    # logged text back on a page, so it is cleaned as thoroughly as the page was.
    unshared = ThoroughScrubber(scrubber.names - scrubber.spared, scrubber.stand_in, scrubber.spared)
    unshared.clean_rows(club.log.all(), *texts)
    for start in range(0, len(own), ENTRIES_IN_A_QUERY):
        closely.clean_rows(club.log.filter(pk__in=own[start : start + ENTRIES_IN_A_QUERY]), *texts)


@transaction.atomic
def export_person(*, actor: User, club: Club, player: Player) -> dict[str, Any]:
    require_director(actor, club)
    return data_of(actor, club, locked_member(club, player))


def exported_rows(holding: Holding, rows: QuerySet[Any], mask: Mask) -> list[dict[str, Any]]:
    """The file goes to the person, who must not learn another member's hidden name from it."""
    free = fields_for(holding.model, Use.FREE)
    return [
        {name: mask(row[path]) if path in free else row[path] for name, path in holding.exported.items()}
        for row in rows.exclude(holding.not_theirs).order_by("pk").values(*holding.exported.values())
    ]


def data_of(actor: User | None, club: Club, player: Player) -> dict[str, Any]:
    """For services that have checked permission. With no actor, the person asked for it themselves."""
    data: dict[str, Any] = {"club": club.name, "id": player.pk, "name": player.full_name, "shown_as": player.name}
    data["other_names"] = sorted(names_of(with_duplicates(player), club) - {player.name, player.full_name})
    mask = mask_for(club.pk)
    for name, holding in HOLDINGS.items():
        if holding.exported:
            data[name] = exported_rows(holding, holding.of(player, club), mask)
    audit.record(actor, club, "player.exported", about={"player": player.pk, "name": player.full_name})
    return data


def erase_from(club: Club, selves: list[Player], scrubber: Scrubber) -> None:
    player = selves[0]
    scrubber = scrubber.sparing(titles_of(club))
    in_files = [name for app in APPS for pk, name in app.file_names(club.pk) if pk == str(player.pk)]
    erase_from_own_texts(club, player, scrubber, in_files)
    for address in club.memberships.filter(player=player).values_list("email", flat=True):
        erase_letters(club, readers_of(player), address)
    scrubber.clean_rows(club.letters.all(), "subject", "body")
    for holding in HOLDINGS.values():
        if holding.erased:
            holding.of(player, club).update(**holding.erased)
    club.memberships.filter(player=player, left_on=None).update(left_on=club.today())
    for app in APPS:
        app.erase(club, player, scrubber)
    merges = AuditEntry.objects.filter(Q(club=club, action="players.merged") | Q(action=MERGED_ACROSS))
    merges.filter(about__player__in=[str(one.pk) for one in selves]).update(before=None)
    scrub_log(club, selves, scrubber)
    scrubber.in_own_affairs().clean_rows(Job.objects.filter(club_id=club.pk).exclude(error=""), "error")


def erase_person(*, actor: User, club: Club, player: Player, ticked: Collection[str] = ()) -> bool:
    """Games stay, under a number. `ticked` are the keys of the mentions that go too.

    Return False if another club still has the person, and so keeps the name for its own directors.
    """
    require_director(actor, club)
    clubs = list(scrubbers_for(actor, club, player))
    with replacing_players(player, texts_in=[*clubs, *associations_over(clubs)]):
        player = locked_member(club, player)
        is_whole, selves = not clubs_beyond(actor, player).exists(), with_duplicates(player)
        scrubbers = scrubbers_for(actor, club, player)
        for mention in mentions_of(actor=actor, club=club, player=player):
            if mention.is_tied or mention.key in ticked:
                mention.remove()
        for reached, scrubber in scrubbers.items():
            erase_from(reached, selves, scrubber)
        if not is_whole:
            player.is_erased_somewhere = True
            player.save(update_fields=["is_erased_somewhere"])
        if is_whole:
            FormerName.objects.filter(player__in=selves).delete()
            for one in selves:
                one.privacy = Player.Privacy.HIDDEN
                one.set_name(one.stand_in).save()
        elif must_stay_hidden(player) or has_played_in(club, player):
            others = Club.objects.filter(memberships__player=player, memberships__is_erased=False)
            set_privacy(None, list(others), player, Player.Privacy.HIDDEN)
        audit.record(actor, club, "player.erased", about={"name": player.stand_in})
        return is_whole


def has_played_in(club: Club, player: Player) -> bool:
    """Then the club's own pages go on showing them."""
    return any(holding.of(player, club).exists() for holding in HOLDINGS.values() if holding.logged_as)
