"""How the home answers a laptop, or a file from one."""

import base64
import json
from contextlib import nullcontext
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from clubs.access import require_director
from clubs.models import User
from clubs.models.accounts import digest_of
from games.queries.rules import lexicon_for
from games.rules.options import Rules
from tournaments.changes.door import founding, log, tell_only_tables, tell_tables
from tournaments.models import SignUp, Tournament
from venue.copies.changes import changes_in, not_among, own_changes
from venue.copies.envelope import Message, refusing_damage, require_same_version
from venue.copies.packing import RULES, Packer, Rows, since
from venue.copies.storing import Store
from venue.copies.tables import EVENT, GAMES, layout_digest
from venue.lacking import at_table, described
from venue.models import Loan
from venue.queries import results_of
from venue.services import claims, people
from venue.services.home_news import (
    accept_added_entries,
    drop_repeated_payments,
    entries_to_offer_again,
    give_up_payments,
    news_for,
)
from venue.services.lending import changing_loan, changing_wherever, drop_unused_walk_ins, take_back
from venue.services.unseen_claims import keeping_claims
from venue.services.unsent import list_changes
from venue.services.walk_ins import admit_at_home, take_late_wishes
from web.refusals import BadInput, Conflict


def word_lists_for(tournament: Tournament, rows: Rows) -> list[dict[str, Any]]:
    usual = (lexicon_for(tournament.club, Rules.from_data(rules["data"])) for rules in rows[RULES].values())
    digests = {lexicon.digest for lexicon in usual if lexicon}
    digests |= {*tournament.divisions.values_list("word_list", flat=True)}
    digests |= {game["words_hash"] for game in rows[GAMES.label].values()}
    lists = tournament.club.word_lists.filter(digest__in=digests).order_by("chosen_at")
    found = lists.values("name", "tile_set", "digest", "is_advisory", "packed")
    return [{**words, "packed": base64.b64encode(words["packed"]).decode()} for words in found]


def send_out(loan: Loan) -> Message:
    """From now on the event is changed only on the laptop."""
    tournament, club = loan.event, loan.club
    if loan.state == Loan.State.OFFERED:
        log(loan.author, tournament, "loan.lent")
    mark_lent(loan, timezone.now())
    loan.save()
    rows = Packer(loan).pack()
    return {
        "loan": str(loan.pk),
        "layout": layout_digest(),
        "club": {
            "id": str(club.pk),
            "name": club.name,
            "slug": club.slug,
            "time_zone": club.time_zone,
            "is_public": club.is_public,
        },
        "word_lists": word_lists_for(tournament, rows),
        "copy": {"event": str(tournament.pk), "base": None, **since({}, rows)},
    }


def mark_lent(loan: Loan, copied_at: datetime) -> None:
    loan.state = Loan.State.OUT
    Tournament.objects.filter(pk=loan.event.pk).update(whereabouts=Tournament.Whereabouts.LENT, copied_at=copied_at)


def used_already() -> Conflict:
    return Conflict("borrowed_already", _("This link has been used already."))


def send_as_file(*, actor: User, loan: Loan) -> Message:
    """It can be saved again until a laptop has been heard from, in case the first is lost.

    It lists the event's loans so far, by which a laptop tells a file that is older than what it has.
    """
    require_director(actor, loan.club)
    with changing_loan(loan) as loan:
        if loan.holder or loan.state not in Loan.OPEN_STATES:
            raise used_already()
        return send_out(loan) | {
            "stays": [str(stay.pk) for stay in loan.event.loans.all()],
            "made_at": timezone.now().isoformat(),
        }


def require_holder(loan: Loan, secret: str) -> None:
    """The first laptop to be heard from is the only one."""
    loan.holder = loan.holder or digest_of(secret)
    if not constant_time_compare(loan.holder, digest_of(secret)):
        raise Conflict("another_laptop", _("Another laptop has used this link."))


def answer_joining(loan: Loan, message: Message) -> Message:
    """The same laptop can ask again, as the first answer may have been lost."""
    require_same_version(message)
    if loan.number or (loan.state != Loan.State.OFFERED and (loan.state != Loan.State.OUT or not loan.holder)):
        raise used_already()
    require_holder(loan, message["holder"])
    if loan.tournament and message.get("again") and message["event"] != str(loan.tournament_id):
        raise BadInput("another_event", _("This link is for another event."))
    if loan.tournament and message["event"] and not message.get("again"):
        raise BadInput("wrong_link", _("This link is for borrowing an event, not for publishing one."))
    if loan.tournament:
        return send_out(loan)
    if not message["event"]:
        raise BadInput("wrong_link", _("This link is for publishing an event. Paste it in that event's settings."))
    if Tournament.objects.filter(pk=message["event"]).exists():
        raise Conflict("event_exists", _("That site has this event already. Make the link in that event's settings."))
    loan.state = Loan.State.OUT
    loan.save()
    return {"loan": str(loan.pk)}


def tell_what_changed(loan: Loan, copy: Message, pairings: dict[Any, int]) -> None:
    """Where only results changed, the phones at other tables need fetch nothing, as on the laptop itself."""
    steps, recent = int(copy["version"]) - loan.seen_version, copy["recent"]
    loan.seen_version = max(int(copy["version"]), 0)
    if copy["base"] is None or not 0 <= steps <= len(recent):
        tell_tables(loan.event, None)
    elif steps:
        for pairing in recent[-steps:]:
            tell_tables(loan.event, pairings.get(pairing))


def accept(loan: Loan, copy: Message, made_at: datetime) -> bool:
    """Store a copy, unless it is old or follows one that is not the latest here. Return whether it was stored."""
    event_id = UUID(copy["event"])
    if loan.tournament_id not in (None, event_id):
        raise BadInput("another_event", _("This copy is of another event."))
    if copy["number"] <= loan.number or copy["base"] not in (None, loan.number):
        return False
    if loan.tournament is None and Tournament.objects.filter(pk=event_id).exists():
        raise Conflict("event_exists", _("That site has this event already."))
    with changing_wherever(loan.tournament) if loan.tournament else founding(Tournament(pk=event_id, club=loan.club)):
        if loan.tournament:
            give_up_payments(loan, copy["rows"])
        unknown = entries_to_offer_again(loan) if loan.tournament else []
        newcomers = set(loan.added) & set(loan.players.values())
        players = admit_at_home(loan, copy)
        store = Store(loan, event_id, {key: player.pk for key, player in players.items()})
        with keeping_claims(loan) if loan.tournament and not loan.number else nullcontext():
            store.store(copy)
        loan.tournament = Tournament.objects.get(pk=store.known[EVENT.label][str(event_id)])
        SignUp.objects.filter(pk__in=unknown, state=SignUp.State.REMOVED).update(state=SignUp.State.PLACED)
        drop_unused_walk_ins(loan, newcomers - set(loan.players.values()))
        if not loan.number:
            drop_repeated_payments(loan)
        loan.number = copy["number"]
        mark_lent(loan, made_at)
        people.erase_again(loan, copy, players)
        tell_what_changed(loan, copy, store.known["tournaments.pairing"])
        accept_added_entries(loan)
        claims.note_taken(loan, copy["taken"])
        loan.save()
        if copy["is_last"]:
            take_back(loan, Loan.State.RETURNED)
            tell_tables(loan.event, None)
        return True


def note_unchanged(loan: Loan, now: datetime) -> None:
    """Pages say to the minute how old they are, so they are drawn again once a minute."""
    Tournament.objects.filter(pk=loan.event.pk).update(copied_at=now)
    if (loan.event.copied_at or now) < now.replace(second=0, microsecond=0):
        tell_tables(loan.event, None)


def list_unsent(loan: Loan, copy: Message) -> int:
    """For a copy that comes too late, or from the wrong laptop. Return how many of its changes are news."""
    if copy["event"] != str(loan.tournament_id):
        raise BadInput("another_event", _("This copy is of another event."))
    take_late_wishes(loan, copy)
    return list_changes(loan, not_among(changes_in(copy["rows"]), (change.key for change in own_changes(loan))))


def answer_exchange(loan: Loan, message: Message) -> Message:
    require_holder(loan, message["holder"])
    loan.heard_at = now = timezone.now()
    is_report = bool(message["copy"] and message["copy"].get("is_report"))  # From a laptop that has stopped.
    if loan.tournament:
        tell_only_tables(loan.tournament)  # The laptop calls every two seconds, mostly with no news.
    if loan.state == Loan.State.OFFERED and loan.tournament:
        pass  # This site was restored to before it lent the event. The laptop must join again, and compare.
    elif loan.state in Loan.OPEN_STATES and message["copy"] and not is_report:
        accept(loan, message["copy"], now)
    elif loan.tournament and message["copy"]:
        list_unsent(loan, message["copy"])
    elif loan.state == Loan.State.OUT and loan.tournament and message["unchanged_since"] == loan.number:
        note_unchanged(loan, now)
    loan.save(update_fields=["holder", "heard_at"])
    answer: Message = {"state": loan.state, "number": loan.number, "now": now.isoformat(), "claims": []}
    if loan.tournament is None or loan.state == Loan.State.OFFERED:
        return answer | {"must_join": loan.tournament is not None}
    if loan.state == Loan.State.OUT and not is_report:
        answer["claims"] = claims.to_hand_down(loan, now)
    else:
        theirs = {str(player.pk): key for key, player in people.players_by_key(loan.players).items()}
        results = results_of(loan.event)
        answer["results"] = [
            *(one.fingerprint(theirs) for one in results),
            *map(at_table, described(loan.event, results)),
        ]
        answer["is_disputed"] = claims.has_a_dispute(loan.event)
        answer["changes"] = [change.key for change in own_changes(loan)]
    told = {"names": people.names_at_home(loan), "news": news_for(loan) if loan.state == Loan.State.OUT else None}
    digest = digest_of(json.dumps(told))[:16]  # By this the laptop says what it knows already.
    return answer if digest == message["names"] else answer | {"names_digest": digest, **told}


def answer(loan: Loan, message: Message) -> Message:
    """The caller has checked the link."""
    with refusing_damage(), changing_loan(loan) as loan:
        return answer_joining(loan, message) if message["step"] == "join" else answer_exchange(loan, message)


class Received(StrEnum):
    STORED = "stored"
    OLD = "old"  # This site has that copy, or a later one.
    LISTED = "listed"  # Its laptop no longer runs the event, so its changes are only listed.


def receive_file(*, actor: User, tournament: Tournament, message: Message) -> Received:
    require_director(actor, tournament.club)
    with refusing_damage(), changing_wherever(tournament):
        if "holder" not in message:
            raise BadInput("outward_file", _("This file takes an event to the venue. Open it on the laptop."))
        copy, loan = message["copy"], tournament.loans.filter(pk=message["loan"], is_home=True).first()
        if copy["event"] != str(tournament.pk):
            raise BadInput("another_event", _("This copy is of another event."))
        if loan is None or loan.state == Loan.State.OFFERED:
            detail = _(
                "This site does not remember lending the event, perhaps because it was restored. Take the event to "
                "that laptop as a file again. The laptop keeps its results, and its next copy can be stored."
            )
            raise Conflict("loan_forgotten", detail)
        is_anothers = loan.holder not in ("", digest_of(message["holder"]))
        if is_anothers or loan.state not in Loan.OPEN_STATES:
            is_news = list_unsent(loan, copy) or is_anothers or loan.state == Loan.State.RECALLED
            return Received.LISTED if is_news else Received.OLD
        require_holder(loan, message["holder"])
        made_at = min(datetime.fromisoformat(message["made_at"]), timezone.now())
        return Received.STORED if accept(loan, copy, made_at) else Received.OLD
