"""What the laptop does with the home's news of walk-ins, late entries and withdrawals."""

from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.dateparse import parse_date
from django.utils.translation import gettext as _

from clubs.matching import with_origin
from clubs.models import Membership, Player, User
from clubs.privacy.player_data import changing_players
from clubs.services.merging import strictest
from clubs.services.visitors import SOMEONE_ELSE
from ratings.services.seeds import HIGHEST_SEED, LOWEST_SEED
from ratings.services.unused_players import delete_unused
from text.name_forms import names_alike
from text.names import one_line
from tournaments.changes.door import changing, log
from tournaments.fees import account_of
from tournaments.models import Entrant, Tournament
from tournaments.places import playing
from tournaments.repairs.identity import entrant_for, give_place
from tournaments.setup.queries.divisions import division_by_rating
from tournaments.setup.services.entrants import Entry, enter_players, remove_entrant
from venue.copies.changes import WALK_IN_NAMED
from venue.copies.packing import Row, digest_of_name
from venue.models import Loan
from venue.services.people import director_for, new_player, players_by_key
from venue.services.unsent import MAYBE_PAID_ONCE, ask_for_a_look
from web.refusals import Conflict, Refusal

WITHDREW = "loan.withdrew"


def entrants_by_key(tournament: Tournament, keys: list[str]) -> dict[str, Entrant]:
    entrants = Entrant.objects.filter(division__tournament=tournament, player__in=map(UUID, keys))
    return {str(entrant.player_id): entrant for entrant in entrants.select_related("player", "division__tournament")}


def take_ratings(loan: Loan, walk_ins: list[Row]) -> None:
    """A figure that the desk typed stands. One that came from the home follows the home's word on who they are."""
    earlier = {told["id"]: told["rating"] for told in loan.news.get("walk_ins", ())}
    entrants = entrants_by_key(loan.event, [told["id"] for told in walk_ins])
    for told in walk_ins:
        entrant, was = entrants.get(told["id"]), earlier.get(told["id"])
        rating = told["rating"] and min(max(int(told["rating"]), LOWEST_SEED), HIGHEST_SEED)
        if told["is_member"] and loan.answers.get(told["id"]) == SOMEONE_ELSE:  # The home has yet to hear of that.
            rating = told["rating"] = None
        if entrant and rating != was and entrant.seed_rating in (None, was):
            Entrant.objects.filter(pk=entrant.pk).update(seed_rating=rating)


def put_down_to(loan: Loan, entrant: Entrant, player: Player) -> None:
    """Give an entrant's place and payments to another of the laptop's players, with the desk's word on who it is."""
    if answer := loan.answers.pop(str(entrant.player_id), None):
        loan.answers[str(player.pk)] = answer
    loan.event.payments.filter(player=entrant.player_id).update(player=player)
    give_place(entrant, player, entrant.seed_rating)
    if loan.club.is_guest:  # A name that has followed the home counts as edited, which would keep the old player.
        loan.club.memberships.filter(player=entrant.player_id).update(is_edited=False)
    delete_unused(loan.club, {entrant.player_id})
    loan.sent_mark = ""


def part_from_namesakes(loan: Loan, walk_ins: list[Row]) -> None:
    """One player here must not stand for two at the home, or hiding one would hide both."""
    keys = [told["id"] for told in walk_ins if told.get("has_anothers_id")]
    for entrant in entrants_by_key(loan.event, keys).values() if keys else ():
        person = {"id": str(uuid4()), "name": entrant.player.full_name, "privacy": entrant.player.privacy}
        put_down_to(loan, entrant, player_for(loan, person))


def join_to_members(loan: Loan, walk_ins: list[Row]) -> None:
    """The laptop may know a member from an earlier event, and must not have them twice."""
    agreed = {told["id"]: told["chosen"] for told in walk_ins if told["chosen"] not in ("", SOMEONE_ELSE, told["id"])}
    members = players_by_key(agreed) if agreed else {}
    for key, entrant in entrants_by_key(loan.event, list(members)).items() if members else ():
        if loan.answers.get(key) == agreed[key] and not entrant_for(loan.event, members[key]):
            put_down_to(loan, entrant, members[key])


def leaver_key(leaver: Row) -> str:
    return f"leaver {leaver['entry']}"


def take_leavers(loan: Loan, leavers: list[Row]) -> None:
    """Someone who is neither paired nor here is taken off the list. About anyone else the desk is asked."""
    entrants = entrants_by_key(loan.event, [leaver["id"] for leaver in leavers])
    for leaver in leavers:
        entrant = entrants.get(leaver["id"])
        if entrant and leaver_key(leaver) not in loan.dealt_with and not (entrant.number or entrant.is_checked_in):
            with suppress(Refusal), transaction.atomic():
                log(None, loan.event, WITHDREW, about={"name": str(entrant)})
                remove_entrant(actor=director_for(loan), entrant=entrant)
                loan.dealt_with.append(leaver_key(leaver))


def take_payments(loan: Loan, lines: list[Row]) -> None:
    players = players_by_key({line["player"]: line["player"] for line in lines})
    known = {str(pk) for pk in loan.event.payments.values_list("pk", flat=True)} if lines else set()
    for line in (line for line in lines if line["player"] in players and line["id"] not in known):
        facts = {"amount": Decimal(line["amount"]), "is_refund": bool(line["is_refund"]), "at": line["at"]}
        loan.event.payments.create(pk=UUID(line["id"]), player=players[line["player"]], **facts)
        if entrant := entrant_for(loan.event, players[line["player"]]):
            account = account_of(loan.event, entrant)
            if account.to_return and len(account.lines) > 1:
                log(None, loan.event, MAYBE_PAID_ONCE, about={"name": str(entrant.player)})
                ask_for_a_look(loan)


def take_news(loan: Loan, news: dict[str, list[Row]]) -> None:
    """For a service that has the event's door open, and then saves the loan."""
    part_from_namesakes(loan, news["walk_ins"])
    take_ratings(loan, news["walk_ins"])
    join_to_members(loan, news["walk_ins"])
    take_leavers(loan, news["leavers"])
    take_payments(loan, news["payments"])
    loan.news = {name: news[name] for name in ("walk_ins", "entries", "leavers")}


class DeskNews(NamedTuple):
    questions: list[Row]  # Walk-ins who may be members.
    members: list[Row]  # Walk-ins who were taken for members.
    entries: list[Row]
    leavers: list[Row]
    newcomers: list[Row]  # Walk-ins who are, by the desk's word, none of the members offered.

    @property
    def waiting(self) -> int:
        return len(self.questions) + len(self.entries) + len(self.leavers)


def with_players_alike(loan: Loan, entries: list[Row]) -> list[Row]:
    """Each gets `alike`, the entrants who may be that person, and `others`, the rest of the walk-ins."""
    if not entries:
        return []
    entered = {str(one.pk): one for one in playing(loan.event).select_related("player")}
    names = {key: entrant.player.full_name for key, entrant in entered.items()}
    alike = names_alike([told["name"] for told in entries], names)
    typed_in = {told["id"] for told in loan.news["walk_ins"]} - set(loan.dealt_with)
    walk_ins = [entrant for entrant in entered.values() if str(entrant.player_id) in typed_in]
    rows = [told | {"alike": [entered[key] for key in alike.get(told["name"], ())]} for told in entries]
    return [told | {"others": [one for one in walk_ins if one not in told["alike"]]} for told in rows]


def still_offered(loan: Loan, walk_in: Row) -> list[Row]:
    """Not a member whom the desk has named for another walk-in, as the home may not have heard of that yet."""
    others = {told["id"] for told in loan.news["walk_ins"]} - {walk_in["id"]}
    named = {answer for key, answer in loan.answers.items() if key in others}
    free = (member for member in walk_in["offered"] if member["id"] not in named)
    return [member | {"last_seen": parse_date(member.get("last_seen", ""))} for member in free]


def news_on(loan: Loan) -> DeskNews:
    """Each row of a walk-in or a leaver has its `entrant`."""
    news = loan.news if loan.state == Loan.State.OUT else {}
    keys = [told["id"] for rows in news.values() for told in rows]
    entrants = entrants_by_key(loan.event, keys) if keys else {}

    def entered(kind: str) -> list[Row]:
        return [
            told | {"entrant": entrants[told["id"]], "was": loan.answers.get(told["id"], "")}
            for told in news.get(kind, ())
            if told["id"] in entrants
        ]

    def is_answered(told: Row) -> bool:
        return told["was"] in (SOMEONE_ELSE, *(member["id"] for member in told["offered"]))

    def is_open(told: Row) -> bool:
        return bool(told["offered"] and not (told["is_member"] or told["chosen"] or is_answered(told)))

    walk_ins = [told | {"offered": still_offered(loan, told)} for told in entered("walk_ins")]
    leavers = [told | {"key": leaver_key(told)} for told in entered("leavers") if not told["entrant"].is_withdrawn]
    late = [
        told for told in news.get("entries", ()) if told["id"] not in entrants and told["id"] not in loan.dealt_with
    ]
    return DeskNews(
        [told for told in walk_ins if is_open(told)],
        [told for told in walk_ins if told["is_member"] and loan.answers.get(told["id"]) != SOMEONE_ELSE],
        with_players_alike(loan, late),
        [told for told in leavers if told["key"] not in loan.dealt_with],
        [told for told in walk_ins if told["offered"] and told["was"] == SOMEONE_ELSE],
    )


def loan_of(tournament: Tournament) -> Loan:
    """For a service that has the event's door open."""
    if (loan := tournament.loans.filter(is_home=False, state=Loan.State.OUT).select_for_update().first()) is None:
        raise Conflict("not_borrowed", _("This event was not borrowed from another site."))
    return loan


def told_of(rows: list[Row], key: str) -> Row:
    if (told := next((row for row in rows if row["id"] == key), None)) is None:
        raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
    return told


def restore_typed_name(loan: Loan, player: Player) -> None:
    """A walk-in who was taken for a member was given the member's name."""
    typed = player.former_names.order_by("pk").first()
    if typed and loan.home_names.get(str(player.pk)) == digest_of_name(player.full_name):
        with changing_players(player):
            player.set_name(typed.name).save()


def name_walk_in(*, actor: User, tournament: Tournament, key: str, answer: str, was: str | None = None) -> None:
    """`answer` is one of the members whom the home offered, or SOMEONE_ELSE. The next copy takes it there.

    `was` is the desk's answer as the page showed it, so that a stale page overturns none.
    """
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        loan = loan_of(tournament)
        told = told_of(loan.news.get("walk_ins", []), key)
        if was is not None and loan.answers.get(key, "") not in (was, answer):
            raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
        member = None if answer == SOMEONE_ELSE else told_of(still_offered(loan, told), answer)
        if loan.answers.get(key) != answer and (entrant := entrants_by_key(tournament, [key]).get(key)):
            loan.answers[key] = answer
            loan.save(update_fields=["answers"])
            if member is None:
                restore_typed_name(loan, entrant.player)
                Entrant.objects.filter(pk=entrant.pk, seed_rating=told["rating"] or 0).update(seed_rating=None)
            other = with_origin(member["name"], str(member["rating"] or "")) if member else ""
            log(actor, tournament, WALK_IN_NAMED, about={"name": str(entrant), "other": other, "who": [key, answer]})


def player_for(loan: Loan, told: Row) -> Player:
    if (player := Player.objects.filter(pk=told["id"]).first()) is None:
        (player := new_player(told, UUID(told["id"]))).save()
    Membership.objects.get_or_create(
        club=loan.club, player=player.as_merged(), defaults={"joined_on": loan.club.today()}
    )
    return player.as_merged()


def add_late_entry(*, actor: User, tournament: Tournament, key: str) -> None:
    """The home then says who they are, as it does of any walk-in."""
    with changing(actor, tournament, needs=None) as tournament:
        loan = loan_of(tournament)
        told = told_of(loan.news.get("entries", []), key)
        if not entrant_for(tournament, player := player_for(loan, told)):
            wished: Any = told["division"] and UUID(told["division"])
            division = division_by_rating(list(tournament.divisions.all()), told["rating"], wished)
            entry = Entry(
                player, told["rating"], one_line(told["team"]), one_line(told["category"]), "", Decimal(told["fee"])
            )
            enter_players(actor=actor, division=division, entries=[entry])
        take_payments(loan, told["payments"])
        pass_over(actor=actor, tournament=tournament, key=key)


def match_late_entry(*, actor: User, tournament: Tournament, key: str, entrant_id: int) -> None:
    """The entry is of someone who is playing already. They take its fee and payments, and whatever else they lack."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        loan = loan_of(tournament)
        if key in loan.dealt_with:
            return
        [told] = with_players_alike(loan, [told_of(loan.news.get("entries", []), key)])
        entrant = next((one for one in [*told["alike"], *told["others"]] if one.pk == entrant_id), None)
        if entrant is None or entrants_by_key(tournament, [key]):
            raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
        old = entrant.player
        loan.answers.setdefault(str(old.pk), str(old.pk))  # If the home offers this very player, it is they.
        person = told | {"name": old.full_name, "privacy": strictest(old.privacy, told["privacy"])}
        put_down_to(loan, entrant, player_for(loan, person))
        Entrant.objects.filter(pk=entrant.pk).update(
            fee_due=Decimal(told["fee"]),
            seed_rating=entrant.seed_rating or told["rating"],
            **{name: getattr(entrant, name) or one_line(told[name]) for name in ("team", "category")},
        )
        take_payments(loan, told["payments"])
        loan.save(update_fields=["answers", "sent_mark"])
        log(
            actor,
            tournament,
            WALK_IN_NAMED,
            about={"name": str(entrant), "other": told["name"], "who": [str(old.pk), key]},
        )
        pass_over(actor=actor, tournament=tournament, key=key)


def pass_over(*, actor: User, tournament: Tournament, key: str) -> None:
    """The desk is not asked about that entry or withdrawal again."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        loan = loan_of(tournament)
        loan.dealt_with = list(dict.fromkeys([*loan.dealt_with, key[:80]]))
        loan.save(update_fields=["dealt_with"])
