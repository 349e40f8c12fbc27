"""Members: joining, renaming, merging, hiding and erasing, and writing about them."""

from django.db import transaction

from clubs.models import Club, Player
from clubs.privacy.services import erase_person, mentions_of
from clubs.services.clubs import change_club
from clubs.services.members import change_membership
from clubs.services.merging import merge_players
from clubs.services.players import add_players, choose_privacy, rename_player
from tests.year.deeds import ADDRESSES, NAMES, Deed, action
from tournaments.models import Kind
from tournaments.setup.services.entrants import Entry, enter_players
from tournaments.setup.services.settings import announce, change_settings
from web.questions import YES


def someone(turn):
    club = turn.club()
    return {**turn.in_club(club), "player": turn.member(club)}


@action(1.5)
def add_a_member(turn):
    details = [{"email": turn.pick(ADDRESSES)}]
    return Deed(add_players, **turn.in_club(turn.club()), names=[turn.pick(NAMES)], details=details)


@action(0.7)
def rename_someone(turn):
    return Deed(rename_player, **someone(turn), name=turn.pick(NAMES))


@action(0.7)
def change_details(turn):
    who = someone(turn)
    details = turn.pick([{"email": turn.pick(ADDRESSES)}, {"left_on": who["club"].today()}, {"fixed_table": 2}])
    return Deed(change_membership, **who, **details)


@action(3)
def hide_or_show_a_name(turn):
    who, privacy = someone(turn), turn.pick(["hidden", "hidden", "short", "full"])
    return Deed(choose_privacy, **who, privacy=privacy, answer=YES).expecting(shows=who["player"].pk)


@action(3)
def merge_two(turn):
    """Namesakes if there are any, and otherwise by mistake."""
    club = turn.club()
    members = list(turn.members(club))
    keep, drop = turn.some(members, 2, 2)
    namesakes = [(one, other) for one in members for other in members if one != other and one.name == other.name]
    if namesakes and turn.flip(0.7):
        keep, drop = turn.pick(namesakes)
    return Deed(merge_players, **turn.in_club(club), keep=keep, drop=drop).expecting(may_refund=True)


@action(0.5)
def enter_a_merged_player(turn):
    """As a request does that found its member just before they were merged."""
    event = turn.event(Kind.TOURNAMENT)
    duplicate = turn.pick(Player.objects.filter(merged_into__memberships__club=event.club).order_by("pk"))
    deed = Deed(enter_players, actor=turn.director_of(event), division=turn.division(event), entries=[Entry(duplicate)])
    return deed.expecting(overfills=event.pk)


@transaction.atomic
def erase_wherever_named(**who):
    erase_person(**who, ticked=[mention.key for mention in mentions_of(**who)])


@action(1)
def erase_someone(turn):
    def forget_stale_pages(before, after):
        turn.year.stale.clear()  # One of them might write the name again.

    who, facts = someone(turn), turn.facts
    elsewhere = {row.player for row in facts.members.values() if row.club != who["club"].pk}
    if shared := list(turn.members(who["club"]).filter(pk__in=elsewhere, entries__isnull=False)):
        who["player"] = turn.pick([*shared, who["player"]])
    return Deed(erase_wherever_named, **who).expecting(may_refund=True, then=forget_stale_pages)


@action(3)
def write_about_someone(turn):
    if turn.flip(0.3):
        club = turn.club()
        text = {turn.pick(["venue", "about"]): f"Ask {turn.member(club).full_name}"}
        return Deed(change_club, **turn.in_club(club), name=club.name, time_zone=club.time_zone, **text)
    event = turn.event()
    text = f"Ask {turn.entrant(event).own_name}"
    if event.is_public and (affiliates := list(Club.objects.filter(affiliations__association=event.club))):
        text = f"Ask {turn.member(turn.pick(affiliates)).full_name}"
    if turn.flip(0.2):
        return Deed(announce, **turn.by(event), announcement=text)
    return Deed(change_settings, **turn.by(event), **{turn.pick(["venue", "about", "how_to_pay", "contact"]): text})
