"""Giving a person what a club holds about them, and erasing it."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from clubs import audit
from clubs.access import require_director
from clubs.holdings import BEFORE_CHANGE, ERASERS, HOLDINGS, TITLES
from clubs.models import AuditEntry, Club, Player, User
from clubs.scrubbing import Scrubber
from clubs.services.players import clubs_beyond, locked_member
from jobs.models import Job

ENTRIES_IN_A_QUERY = 10_000


def with_duplicates(player: Player) -> list[Player]:
    found = [player]
    for each in found:
        found.extend(Player.objects.filter(merged_into=each))
    return found


def names_of(players: list[Player], log: Q) -> set[str]:
    """Present and former, and the short forms that were shown."""
    found = {name for player in players for name in (player.name, player.full_name)}
    for entry in AuditEntry.objects.filter(log, about__player__in=[str(player.pk) for player in players]):
        if entry.action == "player.renamed":
            found |= {entry.before, entry.after}
        elif entry.action == "player.privacy_chosen":
            found.add(entry.about["shown"])
    return found


def scrubber_for(selves: list[Player], club: Club) -> Scrubber:
    """It spares other members' names, and any title that holds only a word of this person's."""
    bare, own = Scrubber(names_of(selves, Q()), selves[0].stand_in), [str(each.pk) for each in selves]
    members = Player.objects.filter(Q(memberships__club=club) | Q(merged_into__memberships__club=club))
    others = {name for names in members.exclude(pk__in=own).values_list("name", "full_name") for name in names}
    renamed = club.log.filter(action="player.renamed").exclude(about__player__in=own)
    titles = {club.name, *(title for titles_of in TITLES for title in titles_of(club))}
    spared = {
        *others,
        *renamed.values_list("before", flat=True),
        *(each for each in titles if bare.clean(each) == each),
    }
    return Scrubber(bare.names, bare.stand_in, spared)


def scrub_log(club: Club, selves: list[Player], scrubber: Scrubber) -> None:
    """An entry is their own affair if it names them, or belongs to one of their games or events."""
    ids = {str(each.pk) for each in selves}
    subjects = {
        f"{holding.logged_as}:{pk}"
        for holding in HOLDINGS.values()
        if holding.logged_as
        for pk in holding.of(selves[0], club).values_list(holding.once_per, flat=True)
    }
    own = [
        pk
        for pk, subject, about in club.log.values_list("pk", "subject", "about").iterator()
        if subject in subjects or about.get("player") in ids or scrubber.is_named_in(about)
    ]
    texts, closely = ("about", "before", "after", "reason"), scrubber.in_own_affairs()
    for start in range(0, len(own), ENTRIES_IN_A_QUERY):
        closely.clean_rows(club.log.filter(pk__in=own[start : start + ENTRIES_IN_A_QUERY]), *texts)
    scrubber.clean_rows(club.log.all(), *texts)


@transaction.atomic
def export_person(*, actor: User, club: Club, player: Player) -> dict[str, Any]:
    require_director(actor, club)
    player = locked_member(club, player)
    data: dict[str, Any] = {"club": club.name, "id": player.pk, "name": player.full_name, "shown_as": player.name}
    data["other_names"] = sorted(names_of(with_duplicates(player), Q(club=club)) - {player.name, player.full_name})
    for name, holding in HOLDINGS.items():
        rows = holding.of(player, club).order_by("pk").values_list(*holding.exported.values())
        data[name] = [dict(zip(holding.exported, row, strict=True)) for row in rows]
    audit.record(actor, club, "player.exported", about={"player": player.pk, "name": player.full_name})
    return data


@transaction.atomic
def erase_person(*, actor: User, club: Club, player: Player) -> bool:
    """Games stay, under a number. Return False if the name stays too, because another club still has the person."""
    require_director(actor, club)
    for prepare in BEFORE_CHANGE:
        prepare([player])
    player = locked_member(club, player)
    is_whole = not clubs_beyond(actor, player).exists()
    clubs = list(Club.objects.filter(memberships__player=player)) if is_whole else [club]
    selves = with_duplicates(player)
    # Made first, because scrubbing one club's log takes out the former names that another's needs.
    scrubbers = {each: scrubber_for(selves, each) for each in clubs}
    for each, scrubber in scrubbers.items():
        for holding in HOLDINGS.values():
            if holding.erased:
                holding.of(player, each).update(**holding.erased)
        each.memberships.filter(player=player, left_on=None).update(left_on=each.today())
        for erase in ERASERS:
            erase(each, player, scrubber)
        merges = each.log.filter(action="players.merged", about__player__in=[str(one.pk) for one in selves])
        merges.update(before=None)
        scrub_log(each, selves, scrubber)
        scrubber.in_own_affairs().clean_rows(Job.objects.filter(club_id=each.pk).exclude(error=""), "error")
    for one in selves if is_whole else ():
        one.privacy = Player.Privacy.HIDDEN
        one.set_name(one.stand_in).save()
    audit.record(actor, club, "player.erased", about={"name": player.stand_in})
    return is_whole
