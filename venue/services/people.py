"""Who a copy's people are on this site, and keeping their names private. For services that hold the lock."""

from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from clubs.access import a_director_of
from clubs.models import Club, Membership, Player, User
from clubs.privacy.player_data import changing_players
from clubs.privacy.redaction import Scrubber
from clubs.privacy.services import erase_from, erase_person
from clubs.services.merging import strictest
from clubs.services.players import note_edit, set_privacy
from clubs.services.visitors import SOMEONE_ELSE
from venue.copies.packing import PEOPLE, Row, digest_of_name
from venue.models import Loan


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


def set_at(person: Row) -> float:
    return float(person.get("set_at", 0))


def hide_as_asked(club: Club, player: Player, person: Row) -> None:
    """At the home. The laptop asks for what was chosen on it, and for a choice that a restore has taken from here."""
    if not person.get("is_as_told") or set_at(person) > player.privacy_set_at:
        hide_as_much(club, player, person["privacy"])


def new_player(person: Row, pk: UUID, *privacies: str) -> Player:
    privacy = strictest(person["privacy"], *privacies)
    return Player(pk=pk, privacy=privacy, privacy_set_at=set_at(person)).set_name(person["name"])


def show_as_at_home(loan: Loan, key: str, player: Player, told: Row) -> None:
    """On the laptop. A guest's name follows the home, unless it was hidden or corrected here since the home spoke.

    Only a later choice shows a name again. A home that was restored tells of an earlier one, and is asked to hide it.
    """
    is_guest = not player.memberships.filter(club__is_guest=False).exists()
    is_as_told = loan.home_privacy.get(key) == player.privacy
    is_news = loan.home_names.get(key) != digest_of_name(told["name"])
    loan.home_privacy[key] = told["privacy"]
    hide_as_much(loan.club, player, told["privacy"])
    before = player.full_name, player.privacy, player.home_number
    is_later = set_at(told) >= player.privacy_set_at
    is_shown_again = is_guest and is_as_told and is_later and player.privacy != told["privacy"]
    is_whole = told["privacy"] == player.privacy == Player.Privacy.FULL
    if told["name"] and (is_shown_again or (is_whole and is_news and (is_guest or not told.get("number")))):
        player.full_name, player.privacy = told["name"], told["privacy"]
        loan.home_names[key] = digest_of_name(told["name"])
    player.home_number = told.get("number", player.home_number)
    if before != (player.full_name, player.privacy, player.home_number):
        with changing_players(player):
            player.set_name(player.full_name).save()
            note_edit(loan.club, player, before[0])
    if player.privacy != told["privacy"]:
        loan.sent_mark = ""  # So that a copy goes, and asks.
    elif player.privacy_set_at != set_at(told):
        Player.objects.filter(pk=player.pk).update(privacy_set_at=set_at(told))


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
    loan.home_names = {key: digest_of_name(player.full_name) for key, player in players.items()}
    joined = (Membership(club=club, player=player, joined_on=club.today()) for player in players.values())
    Membership.objects.bulk_create(joined, ignore_conflicts=True)
    return {key: player.pk for key, player in players.items()}


def erased_in(club: Club) -> set[UUID]:
    return set(club.memberships.filter(is_erased=True).values_list("player", flat=True))


def erase_again(loan: Loan, copy: Mapping[str, Any], players: Mapping[str, Player]) -> None:
    """A laptop that had not heard of an erasure has just sent the name back, in its log and notes."""
    erased = erased_in(loan.club)
    for person in copy["rows"].get(PEOPLE, ()):
        if (player := players[person["id"]]).pk in erased and person["name"] != player.stand_in:
            erase_from(loan.club, [player], Scrubber([person["name"]], player.stand_in))


def names_at_home(loan: Loan) -> list[Row]:
    """What the laptop must know of its players. A newcomer's name is the laptop's to spell."""
    erased = erased_in(loan.club)
    names = [
        {
            "id": key,
            "name": ""
            if str(player.pk) in loan.added or (player.privacy != Player.Privacy.FULL and key != str(player.pk))
            else player.name,
            "privacy": player.privacy,
            "set_at": player.privacy_set_at,
            "is_erased": player.pk in erased,
            "number": None if key == str(player.pk) else int(player.stand_in.removeprefix("#")),
        }
        for key, player in sorted(players_by_key(loan.players).items())
    ]
    # Whoever was taken out of the event at the venue is still on the laptop.
    return names + [{"id": key, "is_erased": True} for key in sorted(set(map(str, erased)) - loan.players.keys())]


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
        is_anothers = loan.answers.get(told["id"]) == SOMEONE_ELSE  # Any name that the home gives is a member's.
        show_as_at_home(loan, told["id"], player, told | {"name": ""} if is_anothers else told)
