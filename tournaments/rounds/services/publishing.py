"""Publishing and starting rounds, in several divisions at once."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from games.services.games import seat_games
from tournaments.changes.door import changing, log
from tournaments.changes.following import settle_round
from tournaments.models import Division, Entrant, Pairing, Round, RoundClock, Tournament, Trait
from tournaments.planning.queries.pairing_input import is_out_of_date
from tournaments.planning.services.readiness import (
    about_round,
    fresh_rounds,
    require_pairable,
    require_seen,
    require_within_limits,
)
from tournaments.rounds.services.division_rules import frozen_rules_of
from tournaments.rounds.services.results import HOST
from tournaments.rounds.services.unplayed import count_missed
from web.refusals import Conflict


def publish_rounds(
    *,
    actor: User,
    tournament: Tournament,
    rounds: Sequence[Round],
    seen_revisions: Mapping[int, int] | None = None,
    and_start: bool = False,
) -> None:
    """Make the drafts facts, all or none. `seen_revisions` is by round id."""
    with changing(actor, tournament) as tournament:
        for round_ in fresh_rounds(tournament, [round_.pk for round_ in rounds]):
            require_seen(round_, (seen_revisions or {}).get(round_.pk))
            if round_.is_published:
                continue
            if round_.state != Round.State.DRAFT:
                raise Conflict("not_paired", _("Round %(round)d has not been paired.") % about_round(round_))
            require_pairable(round_)
            if is_out_of_date(round_):
                detail = _("Results or players have changed since round %(round)d was paired. Pair it again.")
                raise Conflict("draft_out_of_date", detail % about_round(round_))
            require_within_limits(round_)
            give_numbers(round_.division)
            seat_pairings(tournament, list(round_.pairings.select_related("first", "second")))
            away = round_.division.entrants.filter(is_withdrawn=True)
            count_missed(tournament, ((round_, entrant, entrant.missed_as) for entrant in away))
            round_.published_at = timezone.now()
            round_.save(update_fields=["published_at"])
            settle_round(round_)
            log(actor, tournament, "round.published", about=about_round(round_))
        if and_start:
            start_rounds(actor=actor, tournament=tournament, rounds=rounds)


def give_numbers(division: Division) -> None:
    new = sorted(division.entrants.filter(number=None, is_withdrawn=False), key=lambda entrant: entrant.seeding)
    if new:
        highest = division.entrants.aggregate(highest=Max("number"))["highest"] or 0
        for number, entrant in enumerate(new, highest + 1):
            entrant.number = number
        Entrant.objects.bulk_update(new, ["number"])


def seat_pairings(tournament: Tournament, pairings: Sequence[Pairing]) -> None:
    """They are all of one round."""
    if not pairings:
        return
    give_games(tournament, tournament.divisions.get(rounds=pairings[0].round_id), pairings)
    Pairing.objects.bulk_update(pairings, ["game"])


def give_games(tournament: Tournament, division: Division, pairings: Sequence[Pairing]) -> None:
    """Make a game for each pairing. The caller saves the pairings."""
    games = seat_games(
        [(pairing.first.player_id, pairing.second.player_id) for pairing in pairings],
        club=tournament.club,
        rules=frozen_rules_of(division),
        played_on=tournament.starts_on,
        host=HOST,
        is_public=tournament.is_public,
        is_practice=Trait.PRACTICE in tournament.traits,
    )
    for pairing, game in zip(pairings, games, strict=True):
        pairing.game = game


def start_rounds(*, actor: User, tournament: Tournament, rounds: Sequence[Round]) -> None:
    """Divisions that are started together share a clock. One that is started later has its own full time."""
    with changing(actor, tournament) as tournament:
        now, duration = timezone.now(), timedelta(minutes=tournament.round_minutes)
        clocks: dict[int, RoundClock] = {}
        for round_ in fresh_rounds(tournament, [round_.pk for round_ in rounds]):
            if not round_.is_published:
                raise Conflict("not_published", _("Round %(round)d must be published first.") % about_round(round_))
            if round_.state != Round.State.PUBLISHED:
                continue
            if round_.number not in clocks:
                clocks[round_.number] = tournament.clocks.create(
                    number=round_.number, duration=duration, started_at=now
                )
            round_.state, round_.started_at, round_.clock = Round.State.PLAYING, now, clocks[round_.number]
            round_.save(update_fields=["state", "started_at", "clock"])
            log(actor, tournament, "round.started", about=about_round(round_))
