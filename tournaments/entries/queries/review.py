"""What a director needs to see beside each entry before accepting it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.matching import match_names
from clubs.register import lapsed_members
from ratings.queries.current import current_ratings
from text.names import fold, looks_like_a_name, name_key, speaking_order
from text.near_names import near_pairs
from tournaments.entries.queries.statuses import EntryStatus, state_of
from tournaments.models import Division, SignUp, Tournament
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
    division: Division  # For the one proposed.
    is_outside_limits: bool  # Of the division that they asked for.
    from_same_source: int
    repeats: SignUp | None  # Another entry that may be the same person's, and that came or was accepted first.

    def is_beyond_doubt(self, *, with_newcomers: bool) -> bool:
        """Anyone can type a member's name, so it takes their address too, or their own link."""
        sign_up, member = self.status.sign_up, self.member
        if self.is_outside_limits or not self.proposed:
            return False
        if member:
            return bool(sign_up.player_id or member.has_same_email) and not member.has_lapsed
        # A member's address under another name may be the member's own. A teacher's group is of other people.
        return with_newcomers and looks_like_a_name(sign_up.name) and bool(sign_up.group_id or not self.candidates)


def repeated_entries(tournament: Tournament) -> dict[int, SignUp]:
    """By the id of an unaccepted entry. Those of one group are different people, however alike their names are."""
    entries = tournament.sign_ups.select_related("entrant")
    standing = sorted(
        (one for one in entries if state_of(one) != SignUp.State.WITHDRAWN), key=lambda one: not one.entrant
    )
    names, found = [fold(speaking_order(one.name)) for one in standing], dict[int, SignUp]()
    for one, other in near_pairs(names):
        first, later = standing[one], standing[other]
        are_two = (first.group_id and first.group_id == later.group_id) or (
            first.player_id and later.player_id and first.player_id != later.player_id
        )
        if not later.entrant and not are_two and re.findall(r"\d", names[one]) == re.findall(r"\d", names[other]):
            found.setdefault(later.pk, first)
    return found


def surname_in(name: str) -> list[str]:
    return fold(speaking_order(name)).split()[-1:]


def reviews_of(tournament: Tournament, statuses: Sequence[EntryStatus]) -> list[EntryReview]:
    if not statuses:
        return []
    club, divisions = tournament.club, list(tournament.divisions.all())
    matches = match_names(club, [status.sign_up.name for status in statuses], are_apart=True)
    ratings = current_ratings(club, map(UUID, matches.full_names), tournament.pool, tournament.seed_list)
    emails = {str(pk): email.lower() for pk, email in club.memberships.values_list("player", "email")}
    by_email = defaultdict(list)
    for member_id in matches.full_names:
        by_email[emails.get(member_id, "")].append(member_id)
    lapsed = lapsed_members(club, tournament.starts_on)
    entered = set(playing(tournament).values_list("player", flat=True))
    accepted = {str(one.player_id): one for one in tournament.sign_ups.filter(entrant__is_withdrawn=False)}
    sources, repeated = Counter(status.sign_up.source for status in statuses), repeated_entries(tournament)
    in_groups = defaultdict(set)  # The members whom each group has entered.
    for group, player, name in tournament.sign_ups.exclude(group=None).values_list("group", "player", "name"):
        in_groups[group].add(str(player) if player else matches.sure.get(name_key(name)))

    def candidate(member_id: str, email: str) -> Candidate:
        player, known = UUID(member_id), emails.get(member_id, "")
        same, other = bool(known) and known == email, bool(known and email) and known != email
        name = matches.label(member_id)
        facts = (player in lapsed, player in entered, member_id in matches.origins)
        return Candidate(member_id, name, ratings.get(player), same, other, *facts)

    def review(status: EntryStatus) -> EntryReview:
        """Someone who only shares its address is offered, but is never proposed and lends it no rating."""
        sign_up, email, repeats = status.sign_up, status.sign_up.email.lower(), repeated.get(status.sign_up.pk)
        sure = str(sign_up.player_id) if sign_up.player_id else matches.sure.get(name_key(sign_up.name), "")
        by_name = [sure] if sign_up.player_id else matches.likely(sign_up.name)
        likely = [*by_name, *(by_email.get(email, ()) if email and not sign_up.player_id else ())]
        candidates = [candidate(pk, email) for pk in dict.fromkeys(likely) if pk in matches.full_names]
        member = next((found for found in candidates if found.id == sure), None)
        typed = None if member and member.has_other_email else sign_up.rating  # A stranger may have typed it.
        division = division_by_rating(divisions, (member and member.rating) or typed, sign_up.division_id)
        is_known = bool(member and (sign_up.player_id or member.has_same_email))
        is_in_doubt = repeats or (not is_known and (member.is_entered or member.has_other_email if member else by_name))
        # Liz Stone, from Elizabeth Stone's address, may be she or her daughter, unless one form has entered them both.
        beside = in_groups[sign_up.group_id] if sign_up.group_id else ()
        may_be_its_owner = not member and any(
            surname_in(found.name) == surname_in(sign_up.name) and found.id not in beside for found in candidates
        )
        proposed = "" if is_in_doubt or may_be_its_owner else member.id if member else NEW
        if not (repeats or sign_up.group_id):  # Under another form of the name, its sender may be playing already.
            namesakes = (found for found in candidates if surname_in(found.name) == surname_in(sign_up.name))
            repeats = next((accepted[found.id] for found in namesakes if found.id in accepted), None)
        is_rating_known = bool(member or sign_up.rating or not by_name)
        is_outside = is_rating_known and sign_up.division_id not in (None, division.pk)
        from_same = sources[sign_up.source] if sign_up.source and not sign_up.group_id else 0
        return EntryReview(status, candidates, proposed, member, division, is_outside, from_same, repeats)

    return list(map(review, statuses))
