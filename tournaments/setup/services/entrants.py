"""Entering players."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.matching import candidates
from clubs.models import Player, User
from clubs.services.players import add_players, shorten_names
from clubs.services.visitors import enrol_visitors
from ratings.queries.current import current_ratings
from ratings.services.seeds import check_rating, seed_newcomers
from tournaments.changes.door import changing, log
from tournaments.changes.repairing import repairing
from tournaments.changes.sign_ups import delete_entrants
from tournaments.models import Division, Entrant, Round, Tournament, Trait
from tournaments.namesakes import tell_from_others
from tournaments.planning.services.schedules import only_short_team, require_places
from tournaments.rounds.services.unplayed import count_missed
from web.refusals import BadInput, Conflict

MOST_ENTRANTS = 2000


class Entry(NamedTuple):
    player: Player
    rating: int | None = None  # The director's figure for seeding; with none, the club's rating is used.
    team: str = ""
    category: str = ""
    division: str = ""  # As a pasted list names it.
    fee_due: Decimal | None = None  # With none, the event's.


def new_players(actor: User, tournament: Tournament, names: Sequence[str], **options: Any) -> list[Player]:
    """`options` are those of `add_players`. A rehearsal's belong to no club, so nothing else lists or offers them."""
    if Trait.PRACTICE not in tournament.traits:
        return add_players(actor=actor, club=tournament.club, names=names, **options)
    with changing(actor, tournament, needs=Trait.PRACTICE) as rehearsal:
        players = Player.objects.bulk_create(Player().set_name(name) for name in names)
        rehearsal.added_players += [str(player.pk) for player in players]
        rehearsal.save(update_fields=["added_players"])
        return players


def invented_by(rehearsal: Tournament) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=rehearsal.added_players, memberships=None)


def may_enter(tournament: Tournament) -> QuerySet[Player]:
    """A rehearsal takes the players whom it invented, and an association's visitors without making them members."""
    if Trait.PRACTICE in tournament.traits:
        return candidates(tournament.club) | invented_by(tournament)
    return Player.objects.members_of(tournament.club)


def enter_players(
    *,
    actor: User,
    division: Division,
    entries: Sequence[Entry],
    missed_as: str = Entrant.Missed.DID_NOT_PLAY,
    stands_in: bool = False,
) -> list[Entrant]:
    """`missed_as` is what the rounds already published count as. Whoever `stands_in` gets fixtures from the caller."""
    with changing(actor, division.tournament, needs=None, may_overfill=True) as tournament:
        if not entries:
            return []
        if not stands_in:
            require_no_fixtures(division)
        if Trait.PRACTICE not in tournament.traits:
            enrol_visitors(actor, tournament.club, (entry.player.pk for entry in entries))
        check_room(tournament, division, [entry.player for entry in entries])
        club, pool = tournament.club, division.pool or tournament.pool
        given = {entry.player.pk: entry.rating for entry in entries if entry.rating}
        if Trait.REAL not in tournament.traits:
            for rating in given.values():
                check_rating(rating)
        else:
            seed_newcomers(actor=actor, club=club, ratings=given, pool=pool)
            if tournament.is_junior:
                shorten_names(actor, club, [entry.player.pk for entry in entries])
        ratings = current_ratings(club, (entry.player.pk for entry in entries), pool, tournament.seed_list)
        tables = dict(club.memberships.exclude(fixed_table=None).values_list("player", "fixed_table"))
        team = only_short_team(division)
        entrants = Entrant.objects.bulk_create(
            Entrant(
                division=division,
                player=entry.player,
                seed_rating=entry.rating or ratings.get(entry.player.pk),
                team=entry.team or team,
                category=entry.category,
                fee_due=(tournament.entry_fee or None) if entry.fee_due is None else entry.fee_due,
                fixed_table=tables.get(entry.player.pk),
            )
            for entry in entries
        )
        if Trait.ROUNDS not in tournament.traits:
            missed_as = Entrant.Missed.DID_NOT_PLAY
        missed = list(division.rounds.filter(state__in=Round.PUBLIC_STATES).defer("paired_from"))
        count_missed(tournament, ((round_, entrant, missed_as) for entrant in entrants for round_ in missed))
        about = {"division": division.name, "names": [entry.player.name for entry in entries]}
        log(actor, tournament, "entrants.added", about=about, after=[entrant.pk for entrant in entrants])
        return entrants


def require_no_fixtures(division: Division) -> None:
    has_fixtures = Trait.FIXTURES in division.tournament.traits
    if has_fixtures and division.rounds.filter(state__in=Round.PUBLIC_STATES).exists():
        detail = _(
            "The league's fixtures are published, so a new player would have no games. "
            "Put them in as a stand-in, or add them next season."
        )
        raise Conflict("fixtures_published", detail)


def check_room(tournament: Tournament, division: Division, players: Sequence[Player]) -> None:
    present = division.entrants.count()
    if present + len(players) > MOST_ENTRANTS:
        detail = _("A division can have at most %(most)d players.") % {"most": MOST_ENTRANTS}
        raise BadInput("division_full", detail, field="players")
    ids = [player.pk for player in players]
    entered = Entrant.objects.filter(division__tournament=tournament, player__in=ids).values_list("player", flat=True)
    entries = Counter([*ids, *entered])
    members = set(may_enter(tournament).filter(pk__in=ids).values_list("pk", flat=True))
    for player in players:
        if entries[player.pk] > 1:
            detail = _("%(name)s is entered already. If this is someone else, add something to the name.")
            raise Conflict("entered_twice", detail % {"name": player.name}, field="players")
        if player.pk not in members:
            raise BadInput("unknown_player", _("That player is not a member of %(club)s.") % {"club": tournament.club})
    if Trait.ROUNDS in tournament.traits:
        require_places(division, len(players))


def remove_entrant(*, actor: User, entrant: Entrant, **about: Any) -> None:
    """Take someone out, before any round of theirs is published. `about` is noted in the log."""
    with repairing(actor, entrant.division.tournament, "repair.removed", needs=None) as repair:
        tell_from_others([entrant])
        repair.about = {"name": str(entrant), **about}
        if not delete_entrants(Entrant.objects.filter(pk=entrant.pk, number=None)):
            detail = _("%(name)s has been paired, so can withdraw but not be removed.") % repair.about
            raise Conflict("already_paired", detail)
