"""An event as its federation's rating officer wants it, and whether what was sent still stands."""

import hashlib
from typing import NamedTuple
from uuid import UUID

from ratings.models import NationalList, NationalRating
from tournaments.models import Entrant, Tournament, Unplayed
from tournaments.snapshot import Snapshot
from tournaments.standings.scorecards import cards_of


class Federation(NamedTuple):
    name: str
    export: str
    realm: str = ""  # tsh's word for it, where that is not the one that tsh assumes.


FEDERATIONS = {
    "wespa": Federation("WESPA", "tou", "wespa"),
    "naspa": Federation("NASPA", "naspa"),
    "absp": Federation("ABSP", "absp", "absp"),
    "coco": Federation("CoCo", "coco"),
}


def federation_in(label: str) -> str:
    return next((key for key in FEDERATIONS if key in label.lower()), "")


def usual_federation(tournament: Tournament) -> str:
    """That of the list which seeded the event, or the one last sent to, or that of the club's newest list."""
    sent = tournament.club.tournaments.exclude(sent_at=None).order_by("-sent_at")
    labels = [
        tournament.sent_to,
        tournament.seed_list.label if tournament.seed_list else "",
        *sent.values_list("sent_to", flat=True)[:1],
        *tournament.club.national_lists.order_by("-dated").values_list("label", flat=True),
    ]
    return next(filter(None, map(federation_in, labels)), "")


def national_list_for(tournament: Tournament, federation: str) -> NationalList | None:
    """The one that seeded it, or else the last before it began, or else the first since."""
    if tournament.seed_list and federation_in(tournament.seed_list.label) == federation:
        return tournament.seed_list
    lists = tournament.club.national_lists.filter(label__icontains=federation).order_by("dated")
    return lists.filter(dated__lte=tournament.starts_on).last() or lists.first()


def listed_on(national_list: NationalList | None) -> dict[UUID, NationalRating]:
    return {row.player_id: row for row in national_list.ratings.all()} if national_list else {}


class Differences(NamedTuple):
    missing: list[str]
    respelt: list[tuple[str, str]]  # Ours, and the list's.


def differences(tournament: Tournament, listed: dict[UUID, NationalRating]) -> Differences:
    """Capitals and the order of words are only the list's style."""

    def words(name: str) -> list[str]:
        return sorted(name.replace(",", " ").casefold().split())

    found = Differences([], [])
    entrants = Entrant.objects.filter(division__tournament=tournament).order_by("player__sort_name")
    for entrant in entrants.select_related("player"):
        player, name = entrant.player_id, entrant.own_name
        if player not in listed:
            found.missing.append(name)
        elif listed[player].name and words(listed[player].name) != words(name):
            found.respelt.append((name, listed[player].name))
    return found


def round_digests(tournament: Tournament) -> dict[str, str]:
    """A digest of each round's results, by its number. Players go by their numbers, which are the same at a venue."""
    rounds: dict[int, list[tuple[object, ...]]] = {}
    snapshot = Snapshot(tournament)
    cards = {pk: card for division in snapshot.divisions for pk, card in cards_of(snapshot, division).items()}
    players = {pk: (card.entrant.division_id, card.entrant.number) for pk, card in cards.items()}
    for pk, card in cards.items():
        for line in (line for line in card.lines if line.kind != Unplayed.Kind.VOID):
            outcome = line.score if line.opponent else line.spread
            rounds.setdefault(line.round, []).append(
                (players[pk], players.get(line.opponent or 0), line.half_wins, outcome)
            )
        for penalty in card.penalties:
            rounds.setdefault(max(penalty.round, 1), []).append((players[pk], penalty.spread))
    return {
        str(number): hashlib.sha256("".join(sorted(map(repr, lines))).encode()).hexdigest()[:16]
        for number, lines in rounds.items()
    }


def changed_since_sent(tournament: Tournament) -> list[int]:
    """The numbers of the rounds whose results are no longer those that were sent for rating."""
    changed = set(tournament.sent_rounds.items()) ^ set(round_digests(tournament).items()) if tournament.sent_at else ()
    return sorted({int(number) for number, _digest in changed})
