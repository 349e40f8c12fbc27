"""An event that is run on a laptop, with a network that comes and goes."""

from collections import Counter

from tests.harness.two_sites import link_to
from tests.year.comparing import plain_standings
from tests.year.deeds import Deed, Effect, NothingToDo, action
from tournaments.models import ForwardedClaim, Kind, Tournament
from venue.models import Loan
from venue.services import returning
from venue.services.lending import offer_event, recall_event


def on_loan(turn, site, *whereabouts):
    return turn.pick(pk for pk, event in site.facts.events.items() if event.whereabouts in whereabouts)


def as_played(facts, pk):
    """An event in a form that is the same on both sites, which number their rows apart."""
    games = [
        (row.number, row.table, row.is_forfeited, facts.scores.get(row.game))
        for row in facts.of_event("pairings", pk).values()
    ]
    return Counter(games), Counter(plain_standings(facts, pk).values()), facts.events[pk].finished_at


def tables_with_copies(facts, pk):
    tied = {game for own, row in facts.games.items() if row.same_as for game in (own, row.same_as)}
    return {(row.number, row.table) for row in facts.of_event("pairings", pk).values() if row.game in tied}


def exchange(year):
    """The laptop calls its home. With a good network, the two then agree on every event that it runs or gave back."""
    venue, home = year.venue, year.home
    lent = dict(Loan.objects.filter(state=Loan.State.OUT).values_list("pk", "tournament"))
    with_claims = set(ForwardedClaim.objects.values_list("entrant__division__tournament", flat=True))
    with venue.entered:
        calling = list(Loan.objects.open().values_list("pk", flat=True))
    year.laptop.exchange()
    with venue.entered:
        venue.directors = dict.fromkeys(
            Tournament.objects.exclude(whereabouts="").values_list("club", flat=True), year.laptop.owner
        )
        venue.check(Effect(is_wholesale=True, may_refund=True))
        heard = list(
            Loan.objects.filter(pk__in=calling, trouble="")
            .exclude(state=Loan.State.RECALLED)
            .values_list("pk", flat=True)
        )
    home.run_jobs()
    home.check(Effect(is_wholesale=True, may_refund=True))
    if year.network.is_up and not year.network.loses_answers:
        for pk in (lent[loan] for loan in heard if loan in lent):
            at_home, at_the_venue = as_played(home.facts, pk), as_played(venue.facts, pk)
            copied = tables_with_copies(home.facts, pk)
            if (pk in with_claims or copied) and not home.facts.events[pk].whereabouts:
                # It has come home. The scores that waited there have filled tables that had none, and a game that a
                # night has too has taken the later correction.
                at_the_venue = Counter(game for game in at_the_venue[0] if game[-1] and game[:2] not in copied)
                at_home = at_home[0] & at_the_venue
            assert at_home == at_the_venue, f"The home has {at_home}, and the laptop {at_the_venue}"


def lend(*, actor, tournament, year):
    year.laptop.join(link_to(offer_event(actor=actor, tournament=tournament)))
    exchange(year)


@action(1.2)
def lend_an_event(turn):
    if sum(event.whereabouts == "lent" for event in turn.facts.events.values()) > 0 and turn.flip(0.9):
        raise NothingToDo
    return Deed(lend, **turn.by(turn.event(Kind.TOURNAMENT)), year=turn.year)


def set_network(*, year, is_up, loses_answers):
    year.network.is_up, year.network.loses_answers = is_up, loses_answers
    exchange(year)


@action(4)
def change_the_network(turn):
    on_loan(turn, turn.year.venue, "borrowed", "given_back")
    return Deed(set_network, year=turn.year, is_up=turn.flip(0.75), loses_answers=turn.flip(0.15))


def give_back(*, year, event):
    with year.laptop:
        returning.hand_back(
            actor=year.laptop.owner, tournament=Tournament(pk=event, club_id=year.venue.facts.events[event].club)
        )
    exchange(year)


@action(2)
def hand_an_event_back(turn):
    return Deed(give_back, year=turn.year, event=on_loan(turn, turn.year.venue, "borrowed"))


@action(0.5)
def recall_an_event(turn):
    event = Tournament.objects.get(pk=on_loan(turn, turn.site, "lent"))
    return Deed(recall_event, **turn.by(event), reason="The laptop is lost")
