"""Clubs joining and leaving, the members that they share, and the officer's work."""

from functools import wraps

from clubs.models import Club, Player
from ratings.models import Period, PeriodGame, Pool, Rating
from ratings.queries.associations import clubs_in
from ratings.queries.current import current_ratings
from ratings.queries.waiting import waiting_events
from ratings.services import approval, associations, joining
from ratings.services.pools import enrol_from_pool
from ratings.services.publishing import publish_list
from ratings.services.seeds import adjust_rating
from series.associations.queries import histories_waiting
from series.associations.services import merge_associates
from tests.year.deeds import Deed, action


def as_officer(turn):
    association = turn.year.association
    return {"actor": turn.site.directors[association.pk], "association": association}


def another_club(turn):
    return Club.objects.get(pk=turn.pick(turn.site.directors.keys() - {turn.year.association.pk}))


def associates(turn):
    return Player.objects.filter(memberships__club__in=clubs_in(turn.year.association)).distinct().order_by("pk")


def keeping_ratings(deed, club):
    """No member loses their rating, no game drops out, and nothing waits for an association that the club left."""
    service, was = deed.service, {}

    def rated():
        members = club.memberships.filter(is_erased=False).values_list("player", flat=True)
        return set(current_ratings(club, members)), PeriodGame.objects.count()

    @wraps(service)
    def noting_who_is_rated(**arguments):
        was["members"], was["games"] = rated()
        service(**arguments)

    def check(before, after):
        members, games = rated()
        assert (was["members"] - members, games) == (set(), was["games"]), "A rating or a rated game was lost"
        assert not Period.objects.filter(club=club, is_withdrawn=False).exclude(hold="").exclude(pool__uses__club=club)

    deed.service = noting_who_is_rated
    return deed.expecting(then=check)


@action(1)
def invite_a_club(turn):
    return Deed(associations.invite_to_association, **as_officer(turn), slug=another_club(turn).slug)


@action(1)
def join(turn):
    club, association = another_club(turn), turn.year.association
    deed = Deed(joining.join_association, **turn.in_club(club), association=association, with_games=turn.flip(0.7))
    return keeping_ratings(deed, club)


@action(2)
def decide_on_a_history(turn):
    waiting = turn.pick(histories_waiting(turn.year.association))
    deed = Deed(joining.decide_on_history, **as_officer(turn), seen=waiting.seen, is_approved=turn.flip(0.7))
    return keeping_ratings(deed, Club.objects.get(pk=waiting.seen.partition(":")[0]))


@action(2)
def send_an_event_again(turn):
    period = turn.pick(Period.objects.filter(hold=Period.Hold.SENT_BACK, is_withdrawn=False))
    return Deed(approval.send_again, **turn.in_club(period.club), subject=period.subject.partition("/")[0])


@action(0.6)
def leave(turn):
    club = another_club(turn)
    if turn.flip():
        return keeping_ratings(Deed(associations.remove_from_association, **as_officer(turn), club=club), club)
    return keeping_ratings(
        Deed(associations.leave_association, **turn.in_club(club), association=turn.year.association), club
    )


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
