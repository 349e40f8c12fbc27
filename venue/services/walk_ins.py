"""Who a laptop's people are at the home. For services that have the event's door open."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid4

from django.utils.translation import gettext as _

from clubs.matching import candidates, match_names
from clubs.models import Player
from clubs.services.visitors import SOMEONE_ELSE, enrol
from ratings.queries.current import current_ratings
from ratings.services.unused_players import delete_unused
from text.likeness import MOST_CANDIDATES
from text.names import fold, name_key
from tournaments.changes.door import log
from tournaments.changes.sign_ups import follow_entrants
from tournaments.models import Entrant
from tournaments.repairs.identity import entrant_for, give_place
from venue.copies.changes import REPLACED, Made
from venue.copies.packing import PEOPLE, Packer, Row, digest_of_name
from venue.models import Loan
from venue.services.people import hide_as_asked, hide_as_much, new_player, players_by_key
from venue.services.unsent import NAME_CORRECTED, ask_for_a_look, left_behind, list_changes

MOST_PEOPLE = 20_000


def privacies_of_alike(loan: Loan, name: str) -> list[str]:
    """A walk-in who was typed without their accents may yet be a member who hides that name."""
    alike = Player.objects.members_of(loan.club).filter(full_search_name=fold(name))
    return list(alike.values_list("privacy", flat=True))


class Admission:
    """Reads the people of one copy."""

    def __init__(self, loan: Loan, copy: Mapping[str, Any]) -> None:
        self.loan = loan
        self.people = {person["id"]: person for person in copy["rows"].get(PEOPLE, ())}
        self.answers = copy.get("answers", {})
        if len(self.people) + len(loan.players) > MOST_PEOPLE:
            raise ValueError("too many players")
        is_whole = copy["base"] is None
        gone = loan.players.keys() - self.people.keys() if is_whole else set(copy["gone"].get(PEOPLE, ()))
        # Each keeps the id from before any merge, which may yet be undone.
        loan.players = {key: pk for key, pk in loan.players.items() if key not in gone}
        loan.walk_ins = {key: known for key, known in loan.walk_ins.items() if key not in gone}
        self.players = players_by_key(loan.players)

    def take(self, key: str, player: Player) -> None:
        """Whatever the person has in the event so far goes to the player who they are now known to be."""
        loan, former = self.loan, self.players.get(key)
        if not loan.club.memberships.filter(player=player).exists():
            enrol(None, loan.club, [player.pk])
        self.players[key], loan.players[key] = player, str(player.pk)
        if former and former != player:
            if entrant := entrant_for(loan.event, former):
                give_place(entrant, player, entrant.seed_rating)
                follow_entrants(loan.event)
            loan.event.payments.filter(player=former).update(player=player)
            if str(former.pk) in loan.added:
                delete_unused(loan.club, {former.pk})

    def is_taken(self, player: object, but_for: str = "") -> bool:
        return any(str(one.pk) == str(player) for key, one in self.players.items() if key != but_for)

    def as_newcomer(self, key: str, person: Row) -> Player:
        privacies, present = privacies_of_alike(self.loan, person["name"]), self.players.get(key)
        if present and str(present.pk) in self.loan.added:
            hide_as_much(self.loan.club, present, *privacies)
            if present.full_name != present.stand_in:
                present.set_name(person["name"]).save()
            return present
        player = new_player(person, uuid4() if Player.objects.filter(pk=key).exists() else UUID(key), *privacies)
        player.save()
        self.loan.added.append(str(player.pk))
        return player

    def take_members(self) -> None:
        """Those who were lent come first, so that a walk-in of the same name is not taken for one of them."""
        loan, known = self.loan, players_by_key({key: key for key in self.people.keys() - self.players.keys()})
        if not known:
            return
        members = set(loan.club.memberships.filter(player__in=known.values()).values_list("player", flat=True))
        lent = {player.pk for player in Packer(loan).players} if loan.tournament else members
        for key, player in known.items():
            if player.pk not in members or self.is_taken(player.pk):
                continue
            if player.pk not in lent:  # The laptop knows them from an earlier event, or from an entry.
                if self.has_a_namesake(player):
                    continue
                typed = digest_of_name(self.people[key]["name"])
                loan.walk_ins[key] = {"typed": typed, "offered": [str(player.pk)], "chosen": str(player.pk)}
            self.players[key], loan.players[key] = player, key

    def has_a_namesake(self, player: Player) -> bool:
        """The desk may then have typed the name and meant the other. An entry that names its player leaves no doubt."""
        if player.privacy != Player.Privacy.FULL or self.loan.event.sign_ups.filter(player=player).exists():
            return False
        others = candidates(self.loan.club).filter(full_search_name=player.full_search_name).exclude(pk=player.pk)
        return others.exists()

    def is_to_be_matched(self, key: str, name: str) -> bool:
        """A name that is corrected is matched again, unless someone has said who it is."""
        if (player := self.players.get(key)) is None:
            return True
        known = self.loan.walk_ins.get(key)
        if known is None:
            return str(player.pk) in self.loan.added and name != player.full_name
        is_merged = str(player.pk) != self.loan.players[key]
        is_a_member = is_merged or known["chosen"] not in ("", SOMEONE_ELSE)
        return known["typed"] != digest_of_name(name) and not is_a_member and player.full_name != player.stand_in

    def match_walk_ins(self) -> None:
        """A name that just one player has is theirs. Anyone else is a newcomer, until someone says otherwise."""
        names = {key: one["name"] for key, one in self.people.items() if self.is_to_be_matched(key, one["name"])}
        if not names:
            return
        matches = match_names(self.loan.club, sorted(set(names.values())))
        for key, name in names.items():
            chosen = self.loan.walk_ins.get(key, {}).get("chosen", "")
            free = [pk for pk in matches.likely(name) if not self.is_taken(pk, key) and pk not in self.loan.added]
            sure = matches.sure.get(name_key(name), "")
            if sure in free and not chosen:
                self.take(key, Player.objects.get(pk=sure))
                free = [sure]
            else:
                self.take(key, self.as_newcomer(key, self.people[key]))
            self.loan.walk_ins[key] = {
                "typed": digest_of_name(name),
                "offered": free[:MOST_CANDIDATES],
                "chosen": chosen,
            }

    def take_answers(self) -> None:
        """The desk can choose only among those whom the home offered."""
        for key, known in self.loan.walk_ins.items():
            answer, present = self.answers.get(key), self.players.get(key)
            if present is None or answer in (None, known["chosen"]):
                continue
            was_merged = str(present.pk) != self.loan.players[key]
            if answer == SOMEONE_ELSE and key in self.people:
                self.take(key, self.as_newcomer(key, self.people[key]))
            elif member := self.offered_member(key, answer):
                self.take(key, member)
            else:
                continue
            if was_merged and self.players[key] != present:
                told = _("%(name)s was taken for a walk-in, whom the desk has named otherwise.") % {"name": present}
                list_changes(self.loan, [Made(f"walk-in {key}", told, False)], REPLACED)
            known["chosen"] = answer

    def offered_member(self, key: str, answer: str) -> Player | None:
        is_free = answer in self.loan.walk_ins[key]["offered"] and not self.is_taken(answer, key)
        return candidates(self.loan.club).filter(pk=answer).first() if is_free else None


def take_wishes(loan: Loan, player: Player, person: Row) -> None:
    """A laptop can hide a member's name. It cannot correct one, so a director is asked to."""
    hide_as_asked(loan.club, player, person)
    name, is_known_by_id = person["name"], loan.players.get(person["id"], person["id"]) == person["id"]
    if person.get("is_corrected") and is_known_by_id and player.privacy == Player.Privacy.FULL:
        about = {"player": str(player.pk), "name": name[:200], "other": player.name}
        noted = left_behind(loan.event).filter(action=NAME_CORRECTED, about__player=about["player"], about__name=name)
        if name != player.full_name and not noted:
            log(None, loan.event, NAME_CORRECTED, about=about)
            ask_for_a_look(loan)


def take_late_wishes(loan: Loan, copy: Mapping[str, Any]) -> None:
    """From a copy that is not stored, and only about those who were lent or have been admitted."""
    people = {person["id"]: person for person in copy["rows"].get(PEOPLE, ())}
    lent = {str(player.pk): str(player.pk) for player in Packer(loan).players}
    for key, player in players_by_key(lent | loan.players).items():
        if key in people:
            take_wishes(loan, player, people[key])


def admit_at_home(loan: Loan, copy: Mapping[str, Any]) -> dict[str, Player]:
    """Return our player for each of the laptop's."""
    admission = Admission(loan, copy)
    admission.take_members()
    admission.match_walk_ins()
    admission.take_answers()
    for key, person in admission.people.items():
        take_wishes(loan, admission.players[key], person)
    return admission.players


def players_who_walked_in(loan: Loan) -> dict[str, Player]:
    """By the laptop's id."""
    return players_by_key({key: loan.players[key] for key in loan.walk_ins if key in loan.players})


def ratings_of_walk_ins(loan: Loan) -> dict[str, int]:
    """By the laptop's id: the rating that each would have been seeded with here."""
    keys = {player.pk: key for key, player in players_who_walked_in(loan).items()}
    entrants = Entrant.objects.filter(division__tournament=loan.event, player__in=keys).select_related("division")
    found: dict[str, int] = {}
    for division in {entrant.division for entrant in entrants} if keys else ():
        theirs = [entrant.player_id for entrant in entrants if entrant.division == division]
        ratings = current_ratings(loan.club, theirs, division.pool or loan.event.pool, loan.event.seed_list)
        found |= {keys[player]: rating for player, rating in ratings.items()}
    return found


def seed_walk_ins(loan: Loan) -> None:
    """For a laptop that never heard their ratings. Otherwise a member could win a prize for newcomers."""
    players = players_by_key(loan.players)
    for key, rating in ratings_of_walk_ins(loan).items():
        unrated = Entrant.objects.filter(division__tournament=loan.event, player=players[key], seed_rating=None)
        unrated.update(seed_rating=rating)
