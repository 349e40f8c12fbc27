"""Who sits where, and with whom."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs.models import AuditEntry, Membership, User
from games.models import Game
from tournaments.changes.fresh import fresh_entrant, fresh_pairing, published_round
from tournaments.changes.repairing import repairing
from tournaments.changes.undoing import undo_repair
from tournaments.models import Entrant, Pairing, Round, Tournament, Trait, Unplayed
from tournaments.planning.services.schedules import require_bracket_can_swap
from tournaments.planning.services.tables import free_tables
from tournaments.repairs.attendance import described
from tournaments.repairs.placing import (
    about_pairing,
    no_game,
    pairing_of,
    seat,
    table_in_use,
    two_of_a_division,
    unseat,
)
from web.refusals import Conflict


def move_bye(*, actor: User, tournament: Tournament, entrant: Entrant, number: int) -> None:
    """Whoever had the bye takes this entrant's game, so there is still one bye."""
    with repairing(actor, tournament, "repair.bye_moved") as repair:
        entrant = fresh_entrant(entrant)
        round_ = published_round(entrant.division, number)
        bye = (
            round_.unplayed.filter(kind=Unplayed.Kind.BYE, entrant__is_withdrawn=False).exclude(entrant=entrant).first()
        )
        if bye is None:
            raise Conflict("no_bye", _("Nobody else has a bye in round %(round)d.") % {"round": number})
        require_bracket_can_swap(round_, [entrant, bye.entrant])
        vacancy = unseat(round_, entrant)
        if vacancy.opponent is None:
            raise no_game(entrant, number)
        freed, bye.entrant = bye.entrant, entrant
        bye.save()
        pairing = seat(repair.tournament, round_, freed, vacancy.opponent, vacancy.table)
        repair.about = {"round": number, "name": str(entrant), "games": [described(pairing)]}


def pair_two(*, actor: User, tournament: Tournament, one: Entrant, other: Entrant, number: int) -> None:
    """Record that two people play each other, whoever they were paired with.

    The opponents that they leave play each other, and a single one gets a bye. That mends the wrong people having
    played, and gives a game to two who were stranded by no-shows.
    """
    with repairing(actor, tournament, "repair.paired") as repair:
        one, other = two_of_a_division(one, other)
        round_ = published_round(one.division, number)
        present = pairing_of(round_, one)
        if present and not present.is_forfeited and other.pk in (present.first_id, present.second_id):
            raise Conflict(
                "paired_already",
                _("They are paired with each other already, at table %(table)d.") % {"table": present.table},
            )
        require_bracket_can_swap(round_, [one, other])
        vacancies = [unseat(round_, one), unseat(round_, other)]
        tables = [vacancy.table for vacancy in vacancies if vacancy.table]
        seated = [seat(repair.tournament, round_, one, other, tables[0] if tables else None)]
        left = [vacancy.opponent for vacancy in vacancies if vacancy.opponent]
        if len(left) == 2:
            seated.append(seat(repair.tournament, round_, left[0], left[1], tables[1]))
        elif left:
            Unplayed.scored(repair.tournament, round_, left[0].pk, Unplayed.Kind.BYE).save()
        repair.about = {
            "round": number,
            "meant": [
                [str(who), str(line.opponent)]
                for who, line in zip((one, other), vacancies, strict=True)
                if line.opponent
            ],
            "games": [described(pairing) for pairing in seated],
            "bye": str(left[0]) if len(left) == 1 else "",
        }


def record_starter(*, actor: User, tournament: Tournament, entrant: Entrant, number: int) -> None:
    """Later rounds balance their starts on who really went first."""
    with repairing(actor, tournament, "repair.starter", needs=None) as repair:
        entrant = fresh_entrant(entrant)
        pairing = pairing_of(published_round(entrant.division, number), entrant)
        if pairing is None or pairing.game is None or pairing.is_forfeited:
            raise no_game(entrant, number)
        first_seat = int(pairing.second_id == entrant.pk)
        if first_seat != pairing.game.first_seat and pairing.game.events.exists():
            raise Conflict("has_moves", _("This game's scoresheet shows who started. Change it there."))
        Game.objects.filter(pk=pairing.game.pk).update(first_seat=first_seat)
        repair.about = {"round": number, "name": str(entrant)}


def move_table(*, actor: User, tournament: Tournament, pairing: Pairing, table: int) -> None:
    with repairing(actor, tournament, "repair.table_moved") as repair:
        pairing = fresh_pairing(pairing)
        if table in repair.tournament.tables_out_of_use:
            raise Conflict("table_closed", _("Table %(table)d is out of use.") % {"table": table}, field="table")
        if table != pairing.table and table_in_use(tournament, pairing.round, table):
            raise Conflict("table_taken", _("Table %(table)d is in use.") % {"table": table}, field="table")
        repair.about = {**about_pairing(pairing), "new": table}
        Pairing.objects.filter(pk=pairing.pk).update(table=table)


def fix_table(
    *, actor: User, tournament: Tournament, entrant: Entrant, table: int | None, remember: bool = False
) -> None:
    """For drafts, now and later. It decides where the game is, never who the opponent is."""
    with repairing(actor, tournament, "repair.table_fixed") as repair:
        Entrant.objects.filter(pk=entrant.pk).update(fixed_table=table)
        repair.about = {"name": str(entrant), "table": table}
        if remember and Trait.REAL in repair.tournament.traits:
            membership = Membership.objects.filter(club=tournament.club, player=entrant.player_id)
            repair.about |= {"entrant": entrant.pk, "was": membership.values_list("fixed_table", flat=True).first()}
            membership.update(fixed_table=table)


def undo_fixed_table(actor: User, entry: AuditEntry) -> None:
    undo_repair(actor, entry)
    if "was" in entry.about:
        membership = Membership.objects.filter(club=entry.club, player__entries=entry.about["entrant"])
        membership.filter(fixed_table=entry.about["table"]).update(fixed_table=entry.about["was"])


def close_tables(*, actor: User, tournament: Tournament, tables: Sequence[int]) -> None:
    """Games that have not started are moved. The preview names any that is being played there."""
    with repairing(actor, tournament, "repair.tables_closed") as repair:
        Tournament.objects.filter(pk=tournament.pk).update(tables_out_of_use=sorted(set(tables)))
        event, moved = repair.tournament, []
        event.refresh_from_db(fields=["tables_out_of_use"])
        waiting = Pairing.objects.open().filter(round__division__tournament=event, round__state=Round.State.PUBLISHED)
        for pairing in waiting.filter(table__in=tables):
            free = free_tables(event, pairing.round)
            pairing.table = next(table for table in free if not table_in_use(event, pairing.round, table))
            pairing.save(update_fields=["table"])
            moved.append(described(pairing))
        repair.about = {"tables": ", ".join(map(str, sorted(set(tables)))) or "–", "games": moved}
