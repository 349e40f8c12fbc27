"""A league's season. Its results are entered as any event's are."""

from datetime import timedelta

from series.leagues import services
from series.leagues.publishing import start_league
from series.models import League
from tests.year.actions.events import can_begin, require_room
from tests.year.deeds import Deed, NothingToDo, action
from tournaments.models import Kind
from tournaments.repairs import fixtures
from tournaments.rounds.services.fixtures import redate_fixture


def a_league(turn, **state):
    event = turn.event(Kind.LEAGUE, **state)
    return {"actor": turn.director_of(event), "league": turn.pick(League.objects.filter(tournament=event))}


def dates(club):
    return {"starts_on": club.today(), "deadline": club.today() + timedelta(90)}


@action(3)
def found_a_league(turn):
    require_room(turn, Kind.LEAGUE)
    club, divisions = turn.club(), turn.pick([1, 1, 2])
    return Deed(
        services.create_league,
        **turn.in_club(club),
        **dates(club),
        name=f"League {turn.dice.randrange(100)}",
        players="\n".join(turn.list_of(club, 3 * divisions, 2 + 3 * divisions)),
        divisions=divisions,
        meetings=turn.pick([1, 1, 2]),
        unplayed=turn.pick(League.UnplayedRule.values),
    )


@action(12)
def publish_the_fixtures(turn):
    coming = a_league(turn, has_begun=False)
    if not can_begin(turn, coming["league"].tournament) and turn.flip(0.95):
        raise NothingToDo
    return Deed(start_league, **coming)


@action(3)
def settle_a_fixture(turn):
    event, outcome = turn.event(Kind.LEAGUE, has_begun=True), turn.pick(fixtures.NotPlayed.values)
    pairing = turn.pick(turn.pairings(event).open())
    kinds = {"drawn": ["drawn"] * 2, "void": ["void"] * 2, "both_lose": ["forfeit_loss"] * 2}
    kinds |= {"first_forfeits": ["forfeit_loss", "forfeit_win"], "second_forfeits": ["forfeit_win", "forfeit_loss"]}

    def counts_as_chosen(before, after):
        outcomes = {row.entrant: row.kind for row in after.unplayed.values() if row.number == pairing.round.number}
        assert [outcomes[pairing.first_id], outcomes[pairing.second_id]] == kinds[outcome]

    deed = Deed(fixtures.record_not_played, **turn.by(event), pairing=pairing, outcome=outcome)
    return deed.expecting(then=counts_as_chosen)


@action(1)
def play_a_fixture_after_all(turn):
    event = turn.event(Kind.LEAGUE, has_begun=True)
    pairing = turn.pick(turn.pairings(event).filter(is_forfeited=True))
    return Deed(fixtures.open_fixture_again, **turn.by(event), pairing=pairing)


@action(2)
def leave_a_league(turn):
    event, games = turn.event(Kind.LEAGUE, has_begun=turn.flip(0.9)), turn.pick(fixtures.LeaversGames.values)
    entrant = turn.entrant(event, is_withdrawn=False)

    def counts_as_chosen(before, after):
        given = {row.kind for pk, row in after.unplayed.items() if pk not in before.unplayed}
        if not before.entrants[entrant.pk].is_withdrawn:
            assert given <= ({"forfeit_win", "forfeit_loss"} if games == "forfeit" else {"void"}), given
        assert after.entrants[entrant.pk].is_struck_out == (games == "struck_out")

    return Deed(fixtures.record_leaver, **turn.by(event), entrant=entrant, games=games).expecting(then=counts_as_chosen)


@action(1.5)
def find_a_stand_in(turn):
    event = turn.event(Kind.LEAGUE, has_begun=True)
    who = {"member": turn.member(event.club)} if turn.flip() else {"players": turn.list_of(event.club, 1, 1)[0]}
    entrant = turn.entrant(event) if turn.flip(0.3) else turn.pick(turn.pairings(event).open()).second
    return Deed(fixtures.put_in_stand_in, **turn.by(event), entrant=entrant, **who)


@action(0.5)
def adjust_a_spread(turn):
    event = turn.event(Kind.LEAGUE, has_begun=True)
    return Deed(fixtures.adjust_spread, **turn.by(event), entrant=turn.entrant(event), spread=-30, reason="Late")


@action(1)
def date_a_fixture(turn):
    event = turn.event(Kind.LEAGUE, has_begun=True)
    day = event.club.today() - timedelta(turn.pick([0, 1, 7]))
    fixture = turn.pick(turn.pairings(event).exclude(played_on=None))
    return Deed(redate_fixture, **turn.by(event), pairing_id=fixture.pk, played_on=day)


@action(1)
def close_the_season(turn):
    return Deed(services.close_season, **a_league(turn, has_begun=True))


@action(1.5)
def begin_the_next_season(turn):
    require_room(turn, Kind.LEAGUE)
    last = a_league(turn, is_finished=True)
    return Deed(services.next_season, **last, **dates(last["league"].tournament.club), name="Next season")
