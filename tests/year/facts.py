"""A site's rows as plain values, read with none of the queries that its pages use."""

from collections import defaultdict, namedtuple
from dataclasses import dataclass

from clubs.models import Membership, Player
from games.models import Game, Result, Seat
from nights.models import Attendance
from tournaments.models import Entrant, Pairing, Payment, Penalty, Round, SignUp, Tournament, Unplayed
from web.prepared import Prepared


class Table:
    """`columns` are fields, and `paths` name the values that are further off."""

    def __init__(self, rows, columns, **paths):
        self.row = namedtuple(rows.model.__name__, [*columns.split(), *paths])
        self.query = Prepared(lambda: rows.order_by("pk").values_list("pk", *columns.split(), *paths.values()))

    def read(self):
        return {pk: self.row(*values) for pk, *values in self.query()}


PUBLISHED = {"round__state__in": Round.PUBLIC_STATES}
IN_A_ROUND = {"event": "round__division__tournament", "number": "round__number"}
SETTINGS = (
    "club kind places most_waiting entry_fee bye_spread forfeit_spread spread_caps finished_at whereabouts is_public"
)
SETTINGS += " is_rated"
TABLES = {
    "events": Table(Tournament.objects.all(), SETTINGS),
    "entrants": Table(
        Entrant.objects.all(),
        "division player is_withdrawn is_struck_out fee_due",
        event="division__tournament",
    ),
    "pairings": Table(Pairing.objects.filter(**PUBLISHED), "table first second is_forfeited game", **IN_A_ROUND),
    "unplayed": Table(Unplayed.objects.filter(**PUBLISHED), "entrant kind", **IN_A_ROUND),
    "penalties": Table(Penalty.objects.all(), "entrant spread", number="round", event="entrant__division__tournament"),
    "sign_ups": Table(SignUp.objects.all(), "state entrant player fee_due email", event="tournament"),
    "payments": Table(Payment.objects.all(), "player sign_up amount is_refund", event="tournament"),
    "games": Table(Game.objects.all(), "club played_on host is_public same_as"),
    "attendance": Table(Attendance.objects.all(), "night player fee_paid"),
    "players": Table(Player.objects.all(), "full_name privacy merged_into"),
    "members": Table(Membership.objects.all(), "club player is_erased"),
}
OF_AN_EVENT = ("entrants", "pairings", "unplayed", "penalties", "sign_ups", "payments")
SEATS = Prepared(lambda: Seat.objects.order_by("position").values_list("game", "player"))
RESULTS = Prepared(lambda: Result.objects.order_by("revision").values_list("game", "scores", "ending"))
VERSIONS = Prepared(lambda: Tournament.objects.order_by().values_list("pk", "version"))


@dataclass
class Facts:
    events: dict
    entrants: dict
    pairings: dict
    unplayed: dict
    penalties: dict
    sign_ups: dict
    payments: dict
    games: dict
    attendance: dict
    players: dict
    members: dict
    seats: dict  # The players of each game.
    scores: dict  # Of each game that has a result. They come from the history of its results, and not from its seats.
    provisional: set

    @classmethod
    def read(cls):
        seats = defaultdict(tuple)
        for game, player in SEATS():
            seats[game] += (player,)
        latest = {game: (tuple(scores), ending) for game, scores, ending in RESULTS()}
        return cls(
            **{name: table.read() for name, table in TABLES.items()},
            seats=dict(seats),
            scores={game: scores for game, (scores, _ending) in latest.items() if scores and None not in scores},
            provisional={game for game, (_scores, ending) in latest.items() if ending == Result.Ending.PROVISIONAL},
        )

    def of_event(self, table, event):
        return {pk: row for pk, row in getattr(self, table).items() if row.event == event}

    def by_event(self):
        """All that an event's screens show, in a form that can be compared."""
        found = {pk: [event] for pk, event in self.events.items()}
        for table in OF_AN_EVENT:
            for row in getattr(self, table).values():
                found[row.event].append(row)
        for pairing in self.pairings.values():
            found[pairing.event].append(self.scores.get(pairing.game))
        return found

    def by_player(self, game):
        return dict(zip(self.seats[game], self.scores.get(game, ()), strict=False))

    def line_of(self, game):
        return self.games[game].played_on, self.by_player(game)

    def games_of(self, event):
        return {pairing.game for pairing in self.pairings.values() if pairing.event == event}

    def differences(self, other):
        """For a failure's message."""
        found = []
        for name, own in vars(self).items():
            if own != (theirs := getattr(other, name)):
                keys = own ^ theirs if isinstance(own, set) else own.keys() | theirs.keys()
                rows = [(pk, own.get(pk), theirs.get(pk)) for pk in keys] if isinstance(own, dict) else []
                found.append((name, [row for row in rows if row[1] != row[2]] or keys))
        return found
