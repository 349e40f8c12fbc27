"""Adding, changing and removing divisions."""

from typing import Any

from django.utils.translation import gettext as _

from clubs import names
from clubs.models import User
from games.queries.rules import lexicon_for
from games.services.games import freeze_rules
from ratings.models import Pool
from ratings.queries.current import destination
from ratings.services.staleness import check_pool
from text.names import name_key
from tournaments.changes.door import changing
from tournaments.models import Division, Round, Tournament, Trait
from tournaments.models.plans import DIVISION_SETTINGS, ROUND_SETTINGS
from tournaments.planning.services import plan
from tournaments.rounds.services.division_rules import pass_on_rules, rules_of
from tournaments.setup.services.creating import check_divisions
from tournaments.setup.services.entrants import MOST_ENTRANTS
from web.refusals import BadInput, Conflict

AS_FROZEN = "frozen"  # In place of a rule set's key: the division's own rules stay as they are.


def free_name(division: Division, typed: str) -> str:
    name = names.tidy(typed)
    others = division.tournament.divisions.exclude(pk=division.pk).values_list("name", flat=True)
    if name_key(name) in map(name_key, others):
        raise Conflict("name_taken", _("%(name)s is on the list already.") % {"name": name}, field="name")
    return name


def describe(
    division: Division,
    *,
    name: str,
    lowest_rating: int | None = None,
    highest_rating: int | None = None,
    play_up: int | None = None,
    rules: str = "",
    word_list: str = "",
    pool: Pool | None = None,
) -> None:
    event = division.tournament
    if highest_rating is not None and highest_rating < (lowest_rating or 0):
        raise BadInput("limits_crossed", _("The highest rating cannot be below the lowest."), field="highest_rating")
    if pool:
        check_pool(event.club, pool)
    division.name, division.play_up, division.word_list = free_name(division, name), play_up or 0, word_list
    division.lowest_rating, division.highest_rating = lowest_rating, highest_rating
    division.pool = None if pool == destination(event.club, event.subject, event.pool) else pool
    if rules != AS_FROZEN:
        division.rules = freeze_rules(rules, club=event.club) if rules else None
    lexicon = lexicon_for(event.club, rules_of(division))
    if word_list and (lexicon is None or lexicon.digest != word_list):
        raise BadInput("wrong_word_list", _("That word list is not for these rules' tiles."), field="word_list")


def add_division(*, actor: User, tournament: Tournament, rounds: int | None = None, **settings: Any) -> Division:
    """It is paired as the last division is."""
    with changing(actor, tournament, needs=None) as tournament:
        *earlier, last = tournament.divisions.all()
        check_divisions(len(earlier) + 2)
        pairing_rules = plan.values_of(last, ("follows_proposal", *DIVISION_SETTINGS))
        division = Division(tournament=tournament, position=last.position + 1, **pairing_rules)
        describe(division, **settings)
        division.save()
        pattern = list(last.rounds.values(*ROUND_SETTINGS))
        # Publishing a league's fixtures makes their rounds, from the first.
        plan.check_rounds(rounds := (rounds or len(pattern)) if Trait.ROUNDS in tournament.traits else 1)
        Round.objects.bulk_create(
            Round(division=division, number=at + 1, **pattern[min(at, len(pattern) - 1)]) for at in range(rounds)
        )
        plan.log_change(actor, division, "division.added")
        return division


def change_division(
    *, actor: User, tournament: Tournament, division: Division, rounds: int | None = None, **settings: Any
) -> None:
    """New rules are for games that have no moves. Rounds are added or dropped at the end."""
    with plan.changing_division(actor, division, needs=None) as division:
        stored = Division.objects.filter(pk=division.pk).values()
        before = stored.get()
        describe(division, **settings)
        division.save()
        planned = division.rounds.count()
        if (rounds := rounds or planned) != planned:
            plan.check_rounds(rounds)
        for _added in range(planned, rounds):
            plan.add_round(actor=actor, division=division)
        for _dropped in range(rounds, planned):
            plan.drop_round(actor=actor, division=division)
        if (division.rules_id, division.word_list) != (before["rules_id"], before["word_list"]):
            pass_on_rules(division)
        if stored.get() != before:
            plan.log_change(actor, division, "division.changed")


def require_unplayed(division: Division) -> None:
    if division.rounds.filter(state__in=Round.PUBLIC_STATES).exists():
        raise Conflict("begun", _("Division %(division)s has begun to play.") % {"division": division.name})


def remove_division(
    *, actor: User, tournament: Tournament, division: Division, move_to: Division | None = None
) -> None:
    """Its plan and prizes go. Its players, the rules about them and the entries that asked for it move."""
    with plan.changing_division(actor, division, needs=None) as division:
        others = list(tournament.divisions.exclude(pk=division.pk))
        check_divisions(len(others))
        require_unplayed(division)
        if division.entrants.exists():
            if move_to is None or move_to not in others:
                raise BadInput("players_left", _("Choose another division for its players."), field="move_to")
            require_unplayed(move_to)
            if division.entrants.count() + move_to.entrants.count() > MOST_ENTRANTS:
                raise BadInput(
                    "division_full", _("A division can have at most %(most)d players.") % {"most": MOST_ENTRANTS}
                )
            division.entrants.update(division=move_to)
            division.pair_rules.update(division=move_to)
            plan.follow_proposal(move_to)
        tournament.sign_ups.filter(division=division).update(division=move_to if move_to in others else None)
        plan.log_change(actor, division, "division.removed")
        division.delete()
        for position, other in enumerate(others):
            other.position = position
        Division.objects.bulk_update(others, ["position"])
