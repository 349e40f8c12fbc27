"""A club with one of everything, so that every route has something to show."""

from contextlib import contextmanager

from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import reverse

from clubs.links import Signer
from clubs.mail.bulk import unsubscribe_path
from clubs.models import Club, User
from clubs.services.accounts import invite_to_sign_in
from clubs.services.member_links import member_path
from clubs.services.members import record_dues
from clubs.services.passwords import reset_path
from clubs.services.staff import invite_staff
from games.models import GameImport, RuleSet, Seat
from games.queries.paper import paper_path
from games.queries.sheets import sheet_path
from games.rules.presets import PRESETS
from games.services.games import start_game
from games.services.moves import record_move
from games.services.words import upload_list
from jobs.models import Job
from jobs.polling import run_queued
from nights.links import night_path, signed_sheet_path
from nights.services.nights import start_night
from nights.services.people import arrive
from nights.services.tables import start_games
from ratings.models import Pool, RatingChange, Report
from ratings.services.associations import invite_to_association
from ratings.services.publishing import publish_list
from series.leagues.publishing import start_league
from series.leagues.services import create_league
from series.tallies.services import create_series, include_event
from tests.events import Event
from tournaments.entries.services.answering import allow_sign_ups
from tournaments.files.services.importing import begin_import
from tournaments.links import phone_path, sign_up_key, sign_up_path, tablet_path
from tournaments.models import Round
from tournaments.planning.services.pair_rules import add_pair_rule
from tournaments.planning.services.plan import change_pairing_rules
from tournaments.reports.prizes import add_prize
from tournaments.rounds.services.phones import claim_result, note_codes_printed
from venue.services.lending import link_path, offer_place

FULLEST_NIGHT = 40


def played_in_bulk(event):
    """Round 1, without a service call for each of what may be 500 games."""
    event.open(1)
    games = [pairing.game_id for pairing in event.pairings(1)]
    for position, (score, place) in enumerate([(400, 1), (350, 2)]):
        Seat.objects.filter(game__in=games, position=position).update(score=score, place=place)
    Round.objects.filter(pk=event.round(1).pk).update(state="closed")


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def in_an_association(director, club, past):
    by = {"actor": director, "club": club}
    branch = Club.objects.get_or_create(slug="branch", name="Branch")[0]
    invite_to_association(actor=director, association=club, slug=branch.slug)
    branch.pool_uses.update(is_accepted=True)
    published = publish_list(actor=director, association=club, dated=club.today())
    series = create_series(**by, name="Grand Prix", points=[3, 2, 1], qualifiers=1)
    include_event(actor=director, series=series, tournament=past.tournament.pk)
    two = "\n".join(str(entrant) for entrant in past.division.entrants.all()[:2])
    league = create_league(**by, name="League", players=two, deadline=club.today())
    start_league(actor=director, league=league)
    return {"published_id": published.pk, "series_id": series.pk, "league_id": league.pk, "association_id": club.pk}


class World:
    def __init__(self, director, club, size=10):
        by = {"actor": director, "club": club}
        past = Event(director, club, size, rounds=1, pairing="koth")
        played_in_bulk(past)
        past.finish()
        self.event = event = Event(director, club, size, rounds=3, pairing="koth")
        add_prize(**event.by, kind="place", value=10)
        note_codes_printed(**event.by, address="http://testserver")
        change_pairing_rules(actor=director, division=event.division, chances_for="public")
        played_in_bulk(event)
        event.open(2)
        pairing = event.pairings(2)[0]
        one, other = pairing.first, pairing.second
        claim_result(entrant=one, pairing_id=pairing.pk, score=400, against=300)
        rule = add_pair_rule(actor=director, division=event.division, kind="forbidden", one=one, other=other)

        night = start_night(**by)
        came = [
            arrive(actor=director, night=night, player=entrant.player).pk
            for entrant in event.division.entrants.all()[:FULLEST_NIGHT]
        ]
        start_games(actor=director, night=night, tables=[came[at : at + 2] for at in range(0, len(came) - 4, 2)])
        game = start_game(**by, rules="classic", players=[one.player_id, other.player_id])
        record_move(actor=director, game=game, number=1, move="8F JACK")
        batch = begin_import(**by, files=[ContentFile(b"Name,Rating\nAda Quill,1712\n", "players.csv")])
        record_dues(**by, player=one.player, amount=10, paid_on=club.today(), until=club.today())
        invited = invite_staff(**by, kind="helper")
        allow_sign_ups(**event.by, is_open=True)
        group = event.tournament.entry_groups.create(email="visitor@example.org")
        entry = event.tournament.sign_ups.create(name="Waiting Visitor", email=group.email, group=group, told="placed")
        event.tournament.payments.create(player=one.player, amount=5)
        member = club.memberships.get(player=one.player)
        run_queued()
        change = RatingChange.objects.filter(player=one.player).first()

        self.values = {
            "slug": club.slug,
            "tournament_id": event.tournament.pk,
            "division_id": event.division.pk,
            "position": 0,
            "number": 2,
            "round_id": event.round(2).pk,
            "pairing_id": pairing.pk,
            "entrant_id": one.pk,
            "rule_id": rule.pk,
            "player_id": one.player_id,
            "opponent_id": other.player_id,
            "night_id": night.pk,
            "attendance_id": came[0],
            "game_id": game.pk,
            "job_id": Job.objects.filter(club_id=club.pk).first().pk,
            "entry_id": club.log.first().pk,
            "pool_id": Pool.objects.of_club(club).first().pk,
            "period_id": change.period_id,
            "change_id": change.period_id,
            "report_id": Report.objects.create(game=past.pairings(1)[0].game, message="Wrong").pk,
            "import_id": GameImport.objects.create(club=club, author=director).pk,
            "list_id": upload_list(**by, name="Few", tile_set="english", data=b"JACK\nQI\n")[0].pk,
            "rule_set_id": RuleSet.objects.create(club=club, name="House", data=PRESETS["classic"].to_data()).pk,
            "batch_id": batch.pk,
            "preset": "classic",
            "code": "en",
            "kind": "tsh",
            "dues_id": club.dues.get().pk,
            "role_id": club.roles.get(user=director).pk,
            "invitation_id": club.invitations.get().pk,
            "token_id": 0,
            "sign_up_id": entry.pk,
            "key": sign_up_key(entry),
        }
        self.values |= in_an_association(director, club, past)
        self.special = {
            "help-page": {"topic": "first-night"},
            "help-picture": {"name": "night"},
            "opened": {"key": "used"},
            "admin:dialog": {"slug": "latecomers"},
            "admin:printout": {"slug": "scorecards"},
            "admin:spreadsheet": {"slug": "standings"},
            "api:export": {"kind": "tou"},
            "admin:plan-round": {"number": 3},
            "admin:pair-by-hand": {"number": 3},
        }
        self.links = {
            "clubs:own-page": member_path(member),
            "games:casual": member_path(member, "games:casual"),
            "tournaments:member-sign-up": member_path(member, "tournaments:member-sign-up", event.tournament.pk),
            "tournaments:entry": sign_up_path(entry),
            "api:own-sign-up": reverse("api:own-sign-up", args=[sign_up_key(entry)]),
            "tournaments:entry-group": sign_up_path(group),
            "api:entry-group": reverse("api:entry-group", args=[sign_up_key(group)]),
            "clubs:unsubscribe": unsubscribe_path(club, "visitor@example.org", Signer()),
            "clubs:new-password": reset_path(User.objects.create(username=f"forgetful-{club.slug}-{size}")),
            "nights:phone": night_path(night),
            "nights:shared-sheet": signed_sheet_path(night),
            "tournaments:phone": phone_path(one, Signer()),
            "api:link": phone_path(one, Signer()).replace("/p/", "/api/v1/links/"),
            "tournaments:tablet": tablet_path(event.tournament),
            "venue:link": link_path(offer_place(**by)),
            "games:sheet": sheet_path(game),
            "games:paper": paper_path(past.pairings(1)[0].game),
            "restore": reverse("restore", args=[invite_to_sign_in(None)]),
            "clubs:join": reverse("clubs:join", args=[invited]),
            "welcome": reverse("welcome", args=[invite_to_sign_in(director)]),
        }

    def url(self, name, arguments):
        values = self.values | self.special.get(name, {})
        return self.links.get(name) or reverse(name, kwargs={argument: values[argument] for argument in arguments})
