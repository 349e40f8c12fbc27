"""Who a copy's people are on this site, and keeping their names private. For services that hold the lock."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID, uuid4

from clubs.access import a_director_of
from clubs.matching import Matches, match_names
from clubs.models import Club, Membership, Player, User
from clubs.privacy.player_data import changing_players
from clubs.privacy.redaction import Scrubber
from clubs.privacy.services import erase_from, erase_person
from clubs.services.merging import strictest
from clubs.services.players import note_edit, set_privacy
from clubs.services.visitors import enrol
from text.names import fold, name_key
from venue.copies.packing import PEOPLE, Row
from venue.models import Loan

MOST_PEOPLE = 20_000


def director_for(loan: Loan) -> User:
    """In whose name an exchange acts: whoever began the loan, or another director if they have left."""
    return a_director_of(loan.club, loan.author_id)


def players_by_key(ids: Mapping[str, str]) -> dict[str, Player]:
    found = Player.objects.in_bulk(ids.values())
    return {key: found[UUID(pk)].as_merged() for key, pk in ids.items() if UUID(pk) in found}


def hide_as_much(club: Club, player: Player, *privacies: str) -> None:
    """Either side can hide a name, and neither can bring one out again on the other."""
    if (privacy := strictest(player.privacy, *privacies)) != player.privacy:
        with changing_players(player):
            set_privacy(None, [club], player, privacy)


def new_player(person: Row, pk: UUID, *privacies: str) -> Player:
    return Player(pk=pk, privacy=strictest(person["privacy"], *privacies)).set_name(person["name"])


def show_as_at_home(loan: Loan, key: str, player: Player, told: Row) -> None:
    """On the laptop. A guest's name follows the home both ways, unless it was hidden here since the home last spoke."""
    is_guest = not player.memberships.filter(club__is_guest=False).exists()
    is_as_told = loan.home_privacy.get(key) == player.privacy
    loan.home_privacy[key] = told["privacy"]
    hide_as_much(loan.club, player, told["privacy"])
    before = player.full_name, player.privacy, player.home_number
    is_shown_again = is_guest and is_as_told and player.privacy != told["privacy"]
    is_whole = told["privacy"] == player.privacy == Player.Privacy.FULL
    if told["name"] and (is_shown_again or is_whole):
        player.full_name, player.privacy = told["name"], told["privacy"]
    player.home_number = told.get("number", player.home_number)
    if before != (player.full_name, player.privacy, player.home_number):
        with changing_players(player):
            player.set_name(player.full_name).save()
            note_edit(loan.club, player, before[0])


def admit_borrowed(loan: Loan, people: Iterable[Row]) -> dict[str, UUID]:
    """On the laptop, each keeps the id that they have at the home."""
    club, by_key = loan.club, {person["id"]: person for person in people}
    players = players_by_key({key: key for key in by_key})
    for key, player in players.items():
        loan.home_privacy[key] = player.privacy  # What an earlier stay left here is no choice for this one.
        show_as_at_home(loan, key, player, by_key[key])
    made = {key: new_player(person, UUID(key)) for key, person in by_key.items() if key not in players}
    Player.objects.bulk_create(made.values())
    players |= made
    loan.home_privacy = {key: person["privacy"] for key, person in by_key.items()}
    joined = (Membership(club=club, player=player, joined_on=club.today()) for player in players.values())
    Membership.objects.bulk_create(joined, ignore_conflicts=True)
    return {key: player.pk for key, player in players.items()}


def called(matches: Matches, name: str) -> list[Player]:
    sure = matches.sure.get(name_key(name))
    return list(Player.objects.filter(pk__in=[sure] if sure else matches.namesakes(name)))


def privacies_of_alike(loan: Loan, name: str) -> list[str]:
    """A walk-in who was typed without their accents may yet be a member who hides that name."""
    alike = Player.objects.members_of(loan.club).filter(full_search_name=fold(name))
    return list(alike.values_list("privacy", flat=True))


def member_or_newcomer(loan: Loan, person: Row, namesakes: list[Player], entered: set[UUID]) -> Player:
    """A walk-in is the one player of that name, of the club or its association, who is not playing already."""
    same = Player.objects.filter(pk=person["id"]).first()
    if same and (kept := same.as_merged()).pk not in entered and loan.club.memberships.filter(player=kept).exists():
        return kept
    if len(free := [member for member in namesakes if member.pk not in entered]) == 1:
        if not loan.club.memberships.filter(player=free[0]).exists():
            enrol(None, loan.club, [free[0].pk])
        return free[0]
    player = new_player(person, uuid4() if same else UUID(person["id"]), *privacies_of_alike(loan, person["name"]))
    player.save()
    enrol(None, loan.club, [player.pk])
    loan.added.append(str(player.pk))
    return player


def admit_at_home(loan: Loan, copy: Mapping[str, Any]) -> dict[str, Player]:
    """Return our player for each of the laptop's."""
    people = {person["id"]: person for person in copy["rows"].get(PEOPLE, ())}
    gone = loan.players.keys() - people.keys() if copy["base"] is None else set(copy["gone"].get(PEOPLE, ()))
    if len(people) + len(loan.players) > MOST_PEOPLE:
        raise ValueError("too many players")
    players = players_by_key({key: pk for key, pk in loan.players.items() if key not in gone})
    members = Player.objects.members_of(loan.club)
    # Those who were lent come first, so that a walk-in of the same name is not taken for one of them.
    lent = {str(pk) for pk in members.filter(pk__in=people).values_list("pk", flat=True)}
    entered, newly = {player.pk for player in players.values()}, people.keys() - players.keys()
    doubtful = {person["name"] for key, person in people.items() if key not in lent and key not in players}
    matches = match_names(loan.club, sorted(doubtful)) if doubtful else Matches({}, {}, {}, {})
    for key, person in sorted(people.items(), key=lambda item: item[0] not in lent):
        if key not in players:
            namesakes = [] if key in lent else called(matches, person["name"])
            players[key] = member_or_newcomer(loan, person, namesakes, entered)
            entered.add(players[key].pk)
        elif is_misspelt_walk_in(loan, players[key], person["name"]):
            hide_as_much(loan.club, players[key], *privacies_of_alike(loan, person["name"]))
            players[key].set_name(person["name"]).save()
        if not person.get("is_as_told"):
            hide_as_much(loan.club, players[key], person["privacy"])
    # Each keeps the id from before any merge, which may yet be undone.
    loan.players = {key: str(player.pk) if key in newly else loan.players[key] for key, player in players.items()}
    return players


def is_misspelt_walk_in(loan: Loan, player: Player, name: str) -> bool:
    return str(player.pk) in loan.added and player.full_name not in (name, player.stand_in)


def erased_in(club: Club) -> set[UUID]:
    return set(club.memberships.filter(is_erased=True).values_list("player", flat=True))


def erase_again(loan: Loan, copy: Mapping[str, Any], players: Mapping[str, Player]) -> None:
    """A laptop that had not heard of an erasure has just sent the name back, in its log and notes."""
    erased = erased_in(loan.club)
    for person in copy["rows"].get(PEOPLE, ()):
        if (player := players[person["id"]]).pk in erased and person["name"] != player.stand_in:
            erase_from(loan.club, [player], Scrubber([person["name"]], player.stand_in))


def names_at_home(loan: Loan) -> tuple[str, list[Row]]:
    """What the laptop must know of its players, after a digest by which it can tell that it does."""
    erased = erased_in(loan.club)
    names = [
        {
            "id": key,
            "name": player.name if key == str(player.pk) and key not in loan.added else "",
            "privacy": player.privacy,
            "is_erased": player.pk in erased,
            "number": None if key == str(player.pk) else int(player.stand_in.removeprefix("#")),
        }
        for key, player in sorted(players_by_key(loan.players).items())
    ]
    # Whoever was taken out of the event at the venue is still on the laptop.
    names += [{"id": key, "is_erased": True} for key in sorted(set(map(str, erased)) - loan.players.keys())]
    return hashlib.sha256(json.dumps(names).encode()).hexdigest()[:16], names


def follow_names(loan: Loan, names: list[Row]) -> None:
    """On the laptop. In a club that was founded here, the home has a say only about those in this event."""
    members = Player.objects.members_of(loan.club)
    if not loan.club.is_guest:
        members = members.filter(entries__division__tournament=loan.event)
    players = {str(player.pk): player for player in members}
    for told in names:
        if (player := players.get(told["id"])) is None:
            continue
        if told["is_erased"]:
            erase_person(actor=director_for(loan), club=loan.club, player=player)
            continue
        show_as_at_home(loan, told["id"], player, told)
