"""Clubs joining and leaving, the members that they share, and the officer's work."""

from clubs.models import Club, Player
from ratings.models import Pool, Rating
from ratings.queries.associations import clubs_in
from ratings.queries.waiting import waiting_events
from ratings.services import approval, associations
from ratings.services.pools import enrol_from_pool
from ratings.services.publishing import publish_list
from ratings.services.seeds import adjust_rating
from series.associations.services import merge_associates
from tests.year.deeds import Deed, action


def as_officer(turn):
    association = turn.year.association
    return {"actor": turn.site.directors[association.pk], "association": association}


def another_club(turn):
    return Club.objects.get(pk=turn.pick(turn.site.directors.keys() - {turn.year.association.pk}))


def associates(turn):
    return Player.objects.filter(memberships__club__in=clubs_in(turn.year.association)).distinct().order_by("pk")


@action(0.5)
def invite_a_club(turn):
    return Deed(associations.invite_to_association, **as_officer(turn), slug=another_club(turn).slug)


@action(1)
def join(turn):
    return Deed(associations.join_association, **turn.in_club(another_club(turn)), association=turn.year.association)


@action(0.3)
def leave(turn):
    if turn.flip():
        return Deed(associations.remove_from_association, **as_officer(turn), club=another_club(turn))
    return Deed(associations.leave_association, **turn.in_club(another_club(turn)), association=turn.year.association)


@action(2)
def enrol_a_neighbour(turn):
    rating = turn.pick(Rating.objects.filter(pool__is_shared=True).order_by("player"))
    return Deed(enrol_from_pool, **turn.in_club(turn.club()), pool=rating.pool, player=rating.player)


@action(1)
def introduce_someone(turn):
    club = turn.club()
    return Deed(associations.introduce_member, **turn.in_club(club), player=turn.member(club), to=turn.club())


@action(1.5)
def merge_across_two_clubs(turn):
    everyone = list(associates(turn))
    keep, drop = turn.pick(
        (one, other) for one in everyone for other in everyone if one != other and one.name == other.name
    )
    return Deed(merge_associates, **as_officer(turn), keep=keep.pk, drop=drop.pk).expecting(may_refund=True)


@action(0.7)
def ask_for_approval(turn):
    return Deed(approval.require_approval, **as_officer(turn), is_required=turn.flip(0.7))


@action(3)
def approve_or_send_back(turn):
    seen = [turn.pick(waiting_events(turn.year.association)).seen]
    if turn.flip(0.3):
        return Deed(approval.send_back, **as_officer(turn), seen=seen, reason="Check round 1")
    return Deed(approval.approve_events, **as_officer(turn), seen=seen)


@action(0.7)
def adjust_a_rating(turn):
    club = turn.club()
    adjustment = {"pool": turn.pick(Pool.objects.of_club(club)), "player": turn.member(club), "rating": 1450}
    return Deed(adjust_rating, **turn.in_club(club), **adjustment, reason="From abroad")


@action(0.5)
def publish_the_list(turn):
    return Deed(publish_list, **as_officer(turn), dated=turn.year.association.today())
