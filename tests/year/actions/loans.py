"""An event that is run on a laptop, with a network that comes and goes."""

from collections import Counter

from tests.harness.two_sites import link_to
from tests.year.comparing import plain_standings
from tests.year.deeds import ADDRESSES, NAMES, Deed, Effect, NothingToDo, action
from tournaments.entries.services.entering import sign_up
from tournaments.entries.services.own_entries import withdraw_sign_up
from tournaments.models import ForwardedClaim, Kind, SignUp, Tournament
from venue.copies.changes import own_changes
from venue.models import Loan
from venue.services import borrowing, desk_news, returning
from venue.services.claims import waiting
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
    with_claims |= set(SignUp.objects.filter(is_leaving=True).values_list("tournament", flat=True))
    with venue.entered:
        calling = list(Loan.objects.open().values_list("pk", flat=True))
    year.laptop.exchange(5)
    with venue.entered:
        venue.directors = dict.fromkeys(
            Tournament.objects.exclude(whereabouts="").values_list("club", flat=True), year.laptop.owner
        )
        venue.check(Effect(is_wholesale=True, may_refund=True))
        troubles = dict(
            Loan.objects.filter(pk__in=calling).exclude(state=Loan.State.RECALLED).values_list("pk", "trouble")
        )
    home.run_jobs()
    home.check(Effect(is_wholesale=True, may_refund=True))
    if year.network.is_up and not year.network.loses_answers:
        for loan in troubles.keys() & lent.keys():
            is_disputed = "disputed a result" in troubles[loan]
            assert not troubles[loan] or is_disputed, f"The home has the loan, and the laptop says: {troubles[loan]}"
            pk = lent[loan]
            at_home, at_the_venue = as_played(home.facts, pk), as_played(venue.facts, pk)
            copied = tables_with_copies(home.facts, pk)
            if (pk in with_claims or copied) and not home.facts.events[pk].whereabouts:
                # It has come home. The scores and withdrawals that waited there have been taken, and a game that a
                # night has too has taken the later correction.
                at_the_venue = Counter(game for game in at_the_venue[0] if game[-1] and game[:2] not in copied)
                at_home = at_home[0] & at_the_venue
            assert at_home == at_the_venue, f"The home has {at_home}, and the laptop {at_the_venue}"


def lend(*, actor, tournament, year):
    """If the laptop has the event from before, it loses none of its changes."""
    link = link_to(offer_event(actor=actor, tournament=tournament))
    with year.laptop:
        made = {change.key for loan in Loan.objects.filter(tournament=tournament.pk) for change in own_changes(loan)}
    year.laptop.join(link)
    with year.laptop:
        has = {change.key for loan in Loan.objects.filter(tournament=tournament.pk) for change in own_changes(loan)}
    known = {part for key in has for part in key.split("|")}  # A change is known by its content, or by its moment.
    assert all(known & set(key.split("|")) for key in made), "A new link has taken changes from the laptop"
    exchange(year)


def at_the_desk(*, year, does, event, **arguments):
    with year.laptop:
        if tournament := Tournament.objects.filter(pk=event).first():
            does(actor=year.laptop.owner, tournament=tournament, **arguments)
    exchange(year)


@action(4)
def choose_between_two_copies(turn):
    with turn.year.laptop:
        loan = turn.pick(Loan.objects.exclude(rival=None))
        seen = borrowing.differences(loan, borrowing.rival_of(loan)).to_choose_from
    choice = {"keeps_own": turn.flip(), "seen": seen}
    return Deed(at_the_desk, year=turn.year, does=borrowing.choose_copy, event=loan.tournament_id, **choice)


@action(0.7)
def send_an_event_home_again(turn):
    event = on_loan(turn, turn.year.venue, "borrowed", "given_back")
    return Deed(at_the_desk, year=turn.year, does=returning.send_again, event=event)


@action(5)
def answer_the_homes_news(turn):
    with turn.year.laptop:
        loan = turn.pick(Loan.objects.filter(state=Loan.State.OUT))
        news = desk_news.news_on(loan)
    answers = [(desk_news.add_late_entry, {"key": told["id"]}) for told in news.entries] + [
        (desk_news.name_walk_in, {"key": told["id"], "answer": answer})
        for told in (*news.questions, *news.members)
        for answer in ("new", *(member["id"] for member in told["offered"]))
    ]
    answers += [
        (desk_news.match_late_entry, {"key": told["id"], "entrant_id": entrant.pk})
        for told in news.entries
        for entrant in told["alike"]
    ]
    service, arguments = turn.pick(answers)
    return Deed(at_the_desk, year=turn.year, does=service, event=loan.tournament_id, **arguments)


@action(3)
def enter_or_withdraw_while_it_is_away(turn):
    event = Tournament.objects.get(pk=on_loan(turn, turn.site, "lent"))
    if turn.flip():
        return Deed(sign_up, tournament=event, name=turn.pick(NAMES), email=turn.pick(ADDRESSES))
    return Deed(withdraw_sign_up, sign_up=turn.pick(event.sign_ups.all()))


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


@action(1)
def recall_an_event(turn):
    event = Tournament.objects.get(pk=on_loan(turn, turn.site, "lent"))
    from_phones = [(claim.score, claim.against) for claim in waiting(event)]
    deed = Deed(recall_event, **turn.by(event), reason="The laptop is lost")
    return deed.expecting(may_refund=True, new_scores=from_phones)
