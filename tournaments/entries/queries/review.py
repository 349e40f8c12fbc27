"""What a director needs to see beside each entry before accepting it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.matching import match_names
from clubs.models import Membership
from clubs.register import lapsed_members
from ratings.queries.current import current_ratings
from text.names import name_key
from tournaments.entries.queries.statuses import EntryStatus
from tournaments.models import Division, Tournament
from tournaments.places import playing
from tournaments.setup.queries.divisions import division_by_rating

NEW = "new"  # In place of a member: the entry is of someone whom the club does not know.


class Candidate(NamedTuple):
    id: str
    name: str
    rating: int | None
    has_same_email: bool
    has_other_email: bool
    has_lapsed: bool
    is_entered: bool
    is_visitor: bool  # Their name is followed by their club and rating.


class EntryReview(NamedTuple):
    status: EntryStatus
    candidates: list[Candidate]
    proposed: str  # A candidate's id, or NEW. Empty where the director must choose.
    member: Candidate | None
    division: Division
    is_outside_limits: bool  # Of the division that they asked for.
    from_same_source: int


def reviews_of(tournament: Tournament, statuses: Sequence[EntryStatus]) -> list[EntryReview]:
    club, divisions = tournament.club, list(tournament.divisions.all())
    matches = match_names(club, [status.sign_up.name for status in statuses])
    ratings = current_ratings(club, map(UUID, matches.full_names), tournament.pool, tournament.seed_list)
    emails = {
        str(pk): email.lower() for pk, email in Membership.objects.filter(club=club).values_list("player", "email")
    }
    by_email: dict[str, list[str]] = {}
    for member_id in matches.full_names:
        by_email.setdefault(emails.get(member_id, ""), []).append(member_id)
    lapsed = lapsed_members(club, tournament.starts_on)
    entered = set(playing(tournament).values_list("player", flat=True))
    sources = Counter(status.sign_up.source for status in statuses)

    def candidate(member_id: str, email: str) -> Candidate:
        player, known = UUID(member_id), emails.get(member_id, "")
        same, other = bool(known) and known == email, bool(known and email) and known != email
        name = matches.label(member_id)
        facts = (player in lapsed, player in entered, member_id in matches.origins)
        return Candidate(member_id, name, ratings.get(player), same, other, *facts)

    def review(status: EntryStatus) -> EntryReview:
        sign_up, email = status.sign_up, status.sign_up.email.lower()
        sure = str(sign_up.player_id) if sign_up.player_id else matches.sure.get(name_key(sign_up.name), "")
        likely = [sure, *matches.near.get(sign_up.name, ()), *(by_email.get(email, ()) if email else ())]
        candidates = [candidate(pk, email) for pk in dict.fromkeys(likely) if pk in matches.full_names]
        member = next((found for found in candidates if found.id == sure), None)
        rating = (candidates[0].rating if candidates else None) or sign_up.rating  # The likeliest is first.
        division = division_by_rating(divisions, rating, sign_up.division_id)
        proposed = member.id if member else "" if candidates else NEW
        is_outside = sign_up.division_id not in (None, division.pk)
        from_same = sources[sign_up.source] if sign_up.source else 0
        return EntryReview(status, candidates, proposed, member, division, is_outside, from_same)

    return list(map(review, statuses))
