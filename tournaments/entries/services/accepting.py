"""Making players of entries: by a director, many at once, or by themselves where there is no doubt."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Lower

from clubs import audit
from clubs.access import a_director_of
from clubs.doors import checked_already
from clubs.matching import candidates
from clubs.models import Player, User
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from ratings.queries.current import current_ratings
from tournaments.changes.door import Change, changing, log
from tournaments.changes.payments import ANOTHER_PAYER, part_from_ended_entries, pass_to_players
from tournaments.changes.refusals import division_gone
from tournaments.entries.queries.review import NEW, EntryReview, reviews_of
from tournaments.entries.queries.statuses import statuses_of
from tournaments.entries.services.folding import fold_into_entrant, require_same_sender
from tournaments.fees import Accounts
from tournaments.models import Division, Entrant, SignUp, Tournament
from tournaments.models.sign_ups import HELD_BY_THE_ENTRANT
from tournaments.places import playing, unaccepted_holders
from tournaments.planning.services.schedules import are_teams_under_way, require_team_place, rounds_in
from tournaments.setup.queries.divisions import division_by_rating
from tournaments.setup.services.entrants import Entry, enter_players, new_players
from web.questions import Question
from web.refusals import Refusal

ACCEPT = "entries.accept"


class Acceptance(NamedTuple):
    sign_up: int
    member: Player | None  # With none, a new member is made.
    division: Division | None = None  # With none, the one that they asked for if it admits them, or else their own.


def new_members(actor: User, tournament: Tournament, sign_ups: Sequence[SignUp]) -> dict[SignUp, Entry]:
    details = [{"email": one.email, "phone": one.phone, "language": one.language} for one in sign_ups]
    players = new_players(actor, tournament, [one.name for one in sign_ups], details=details) if sign_ups else []
    return {one: Entry(player) for one, player in zip(sign_ups, players, strict=True)}


def with_typed_ratings(tournament: Tournament, entries: Mapping[SignUp, Entry]) -> dict[SignUp, Entry]:
    """Only for those who have none, and not from an address other than the member's, which may be a stranger's."""
    players = [entry.player.pk for entry in entries.values()]
    rated = current_ratings(tournament.club, players, tournament.pool, tournament.seed_list)
    addresses = dict(tournament.club.memberships.filter(player__in=players).values_list("player", Lower("email")))
    unrated = (one for one, entry in entries.items() if one.rating and entry.player.pk not in rated)
    giving = [one for one in unrated if addresses.get(entries[one].player.pk) in (None, "", one.email.lower())]
    SignUp.objects.filter(pk__in=[one.pk for one in giving]).update(gave_rating=True)
    return {**entries, **{one: entries[one]._replace(rating=one.rating) for one in giving}}


def by_division(
    tournament: Tournament, entries: Mapping[SignUp, Entry], chosen: Mapping[int, Division | None]
) -> dict[Division, dict[SignUp, Entry]]:
    divisions, players = list(tournament.divisions.all()), [entry.player.pk for entry in entries.values()]
    ratings = current_ratings(tournament.club, players, tournament.pool, tournament.seed_list)
    shares: dict[Division, dict[SignUp, Entry]] = defaultdict(dict)
    for sign_up, entry in entries.items():
        rating = entry.rating or ratings.get(entry.player.pk)
        if (
            division := chosen[sign_up.pk] or division_by_rating(divisions, rating, sign_up.division_id)
        ) not in divisions:
            raise division_gone()
        shares[division][sign_up] = entry
    return shares


def accept_sign_ups(
    *, actor: User, tournament: Tournament, acceptances: Sequence[Acceptance], answer: str = ANOTHER_PAYER
) -> int:
    """All or none. Those that were accepted, withdrawn or cleared meanwhile are passed over. Return the count.

    The entry of someone who is playing already is folded into their place. With no `answer`, a director is asked
    whose an earlier payment is, where that is in doubt.
    """
    with changing(actor, tournament, needs=None, even_finished=True, may_overfill=True) as tournament:
        chosen = {acceptance.sign_up: acceptance for acceptance in acceptances}
        unanswered = tournament.sign_ups.filter(pk__in=chosen, state__in=SignUp.UNANSWERED).select_related("player")
        entered = set(playing(tournament).values_list("player", flat=True))
        entries: dict[SignUp, Entry] = {}
        strangers, repeats = [], {}
        for sign_up in unanswered:
            if (player := sign_up.player or chosen[sign_up.pk].member) is None:
                strangers.append(sign_up)
            elif player.pk in entered:
                repeats[sign_up] = player
            else:
                entered.add(player.pk)
                entries[sign_up] = Entry(player)
        part_from_ended_entries(tournament, {entry.player.pk: one.email for one, entry in entries.items()}, answer)
        entries = with_typed_ratings(tournament, entries | new_members(actor, tournament, strangers))
        SignUp.objects.filter(pk__in=[one.pk for one in strangers]).update(is_members_own=True)
        entrants: dict[SignUp, Entrant] = {}
        divisions = {pk: acceptance.division for pk, acceptance in chosen.items()}
        for division, share in by_division(tournament, entries, divisions).items():
            entrants |= enter_sign_ups(actor, division, share)
        tell_again_if_paid(tournament, entrants)
        mark_accepted(tournament, entrants)
        for sign_up, player in repeats.items():
            entrant = playing(tournament).get(player=player)
            require_same_sender(sign_up, entrant)
            fold_into_entrant(sign_up, entrant)
            log(actor, tournament, "sign_up.folded")
        follow_members(tournament, list(unanswered))
        return len(unanswered)


def enter_sign_ups(actor: User, division: Division, entries: Mapping[SignUp, Entry]) -> dict[SignUp, Entrant]:
    """Once a team round robin has begun, each entrant's team must be checked for a free place."""
    are_teams_open = not are_teams_under_way(rounds_in(division))
    filled_in = [
        entry._replace(team=sign_up.team if are_teams_open else "", category=sign_up.category, fee_due=sign_up.fee_due)
        for sign_up, entry in entries.items()
    ]
    entrants = dict(zip(entries, enter_players(actor=actor, division=division, entries=filled_in), strict=True))
    for sign_up, entrant in entrants.items():
        if sign_up.team and not entrant.team:
            require_team_place(division, sign_up.team)
            entrant.team = sign_up.team
            entrant.save(update_fields=["team"])
    return entrants


def tell_again_if_paid(tournament: Tournament, entrants: Mapping[SignUp, Entrant]) -> None:
    """Someone who paid for an earlier entry was told the whole fee, as it was not yet known who they were."""
    have_paid = {payer for payer, lines in Accounts(tournament).lines.items() if sum(line.signed for line in lines)}
    theirs = [one.pk for one, entrant in entrants.items() if entrant.player_id in have_paid and not one.player_id]
    SignUp.objects.filter(pk__in=theirs).update(told="")


def mark_accepted(tournament: Tournament, entrants: Mapping[SignUp, Entrant]) -> None:
    # An earlier entry of theirs, whose entrant was removed, must not come back to life with its link.
    players = [entrant.player_id for entrant in entrants.values()]
    tournament.sign_ups.filter(player__in=players, state=SignUp.State.REMOVED).update(state=SignUp.State.WITHDRAWN)
    # Django's own bulk writes would take a quarter of the time for which the event is locked.
    stored_id = Player._meta.pk.get_db_prep_value
    rows = [(stored_id(entrant.player_id, connection), sign_up.pk) for sign_up, entrant in entrants.items()]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {SignUp._meta.db_table} SET player_id = %s WHERE id = %s", rows)
    theirs = Entrant.objects.filter(division__tournament=tournament, player=OuterRef("player")).values("pk")
    accepted = SignUp.objects.filter(pk__in=[sign_up.pk for sign_up in entrants])
    accepted.update(state=SignUp.State.ACCEPTED, entrant=Subquery(theirs), **HELD_BY_THE_ENTRANT)
    pass_to_players(accepted)


def follow_members(tournament: Tournament, sign_ups: Sequence[SignUp]) -> None:
    """An entry that gave the member's address is their own. Its letters follow them, also if it gave none."""
    theirs = tournament.club.memberships.filter(player=OuterRef("player")).values_list(Lower("email"))
    accepted = SignUp.objects.filter(pk__in=[one.pk for one in sign_ups], state=SignUp.State.ACCEPTED)
    accepted.filter(email="").update(follows_member=True)
    same = accepted.exclude(email="").alias(address=Lower("email")).filter(address=Subquery(theirs))
    same.update(follows_member=True, is_members_own=True)


def follow_entries(change: Change) -> None:
    """Matching names can be slow, so it is a job's work and not the entrant's wait."""
    event = change.tournament
    is_news = event.accepts and (change.wrote(Entrant, SignUp) or change.changed("accepts", "places"))
    subject = f"{ACCEPT}:{event.pk}"
    is_due = is_news and unaccepted_holders(event) and not event.has_begun()
    if is_due and not Job.objects.filter(subject=subject, state=Job.State.QUEUED).exists():
        queue(ACCEPT, {"event": str(event.pk)}, club_id=event.club_id, subject=subject)


def beyond_doubt(event: Tournament) -> list[EntryReview]:
    unanswered = [status for status in statuses_of(event) if status.sign_up.state == SignUp.State.PLACED]
    reviews = reviews_of(event, unanswered if event.accepts and not event.has_begun() else [])
    return [one for one in reviews if one.is_beyond_doubt(with_newcomers=event.accepts == Tournament.Accepts.ALL)]


def accept_by_itself(event: Tournament, review: EntryReview) -> None:
    """With a director's powers, since one chose this. An entry that has changed since its review waits for the next."""
    entry = review.status.sign_up
    with audit.unattributed(), changing(None, event, by=checked_already, needs=None):
        as_reviewed = {name: getattr(entry, name) for name in ("pk", "state", "name", "email", "rating", "division")}
        member = candidates(event.club).filter(pk=UUID(review.member.id)).first() if review.member else None
        if event.sign_ups.filter(**as_reviewed).exists() and (member or review.proposed == NEW):
            log(None, event, "sign_up.accepted_by_itself")
            accept_sign_ups(
                actor=a_director_of(event.club), tournament=event, acceptances=[Acceptance(entry.pk, member)], answer=""
            )


def run_accepting(attempt: Attempt) -> None:
    """One at a time, so that an entry which is refused holds up no other, and waits for a director."""
    if event := Tournament.objects.filter(pk=attempt.payload["event"], whereabouts="").first():
        for review in beyond_doubt(event):
            with suppress(Refusal, Question):
                accept_by_itself(event, review)
    with attempt.finishing():
        pass  # An entry that is accepted already is passed over.
