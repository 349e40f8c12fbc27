"""tsh's division file (`.t`): a line for each player, `name rating opponents; scores; tag values; ...`."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from text.translation import gettext_noop as _
from tournaments.formats.events import MOST_ROUNDS, check_name, check_size
from tournaments.formats.remarks import FormatError

NO_VALUE = "00"
RATING = re.compile(r"(?<=\s)\d+(?:[.+]\d+)*(?=\s|$)", re.ASCII)
WHOLE = re.compile(r"[+-]?\d{1,9}", re.ASCII)
SUFFIX = re.compile(r":\s*([A-Z]{2}\d+)$")
PIECE = re.compile(r"\\.?|;|[^\\;]+")
COUNTED_TAGS = ("p12", "board", "penalty", "off")
SECRET_TAGS = ("password",)


TshError = FormatError


@dataclass(frozen=True, slots=True)
class TshPlayer:
    number: int  # Their position among the player lines, from 1.
    line: int
    name: str  # As written, which is often "Last, First", without any id.
    rating: int  # 0 for unrated.
    id: str = ""  # From a suffix such as ":AA012345".
    opponents: tuple[int | None, ...] = ()  # By round; 0 for a bye or forfeit, None for not paired.
    scores: tuple[int | None, ...] = ()
    tags: dict[str, tuple[str, ...]] = field(default_factory=dict, repr=False)  # All of them, as written.

    @property
    def public_tags(self) -> dict[str, tuple[str, ...]]:
        return {name: values for name, values in self.tags.items() if name not in SECRET_TAGS}

    @property
    def is_withdrawn(self) -> bool:
        return "off" in self.tags

    @property
    def team(self) -> str:
        return " ".join(self.tags.get("team", ()))

    def opponent(self, round_: int) -> int | None:
        return self.opponents[round_ - 1] if round_ <= len(self.opponents) else None

    def score(self, round_: int) -> int | None:
        return self.scores[round_ - 1] if round_ <= len(self.scores) else None

    def figure(self, tag: str, round_: int = 1) -> int | None:
        """A round's value of `p12`, `board` or `penalty`, or the one value of `off`."""
        values = self.tags.get(tag, ())
        return int(values[round_ - 1]) if round_ <= len(values) and values[round_ - 1] != NO_VALUE else None


class TshRound(NamedTuple):
    round: int
    opponent: int  # 0 for a bye or forfeit.
    half_wins: int | None  # None while a score is missing, and for a bye worth nothing.
    spread: int  # Uncapped, and without penalties.
    started: bool | None  # None where the file does not say, or contradicts itself.


@dataclass(frozen=True, slots=True)
class TshDivision:
    players: tuple[TshPlayer, ...]

    @property
    def rounds(self) -> int:
        """The last in which anyone is paired. The byes of those who have withdrawn may run ahead of it."""
        paired = (
            round_
            for player in self.players
            for round_, opponent in enumerate(player.opponents, 1)
            if opponent or (opponent == 0 and not player.is_withdrawn)
        )
        return max(paired, default=0)

    def outcomes(self, player: TshPlayer) -> list[TshRound]:
        found = []
        for round_, opponent in enumerate(player.opponents, 1):
            own = player.score(round_)
            if opponent == 0:
                found.append(TshRound(round_, 0, 2 * (own > 0) if own else None, own or 0, None))
            elif opponent is not None:
                other = self.players[opponent - 1]
                theirs, turns = other.score(round_), (player.figure("p12", round_), other.figure("p12", round_))
                first, second = turns[0] == 1 or turns[1] == 2, turns[0] == 2 or turns[1] == 1
                started = None if first == second else first
                if own is None or theirs is None:
                    found.append(TshRound(round_, opponent, None, 0, started))
                else:
                    found.append(TshRound(round_, opponent, 1 + (own > theirs) - (own < theirs), own - theirs, started))
        return found


def read_division(text: str, first_line: int = 1) -> TshDivision:
    players: list[TshPlayer] = []
    for line, written in enumerate(re.split(r"\r\n|\r|\n", text.rstrip("\x1a")), first_line):
        if written.strip() and not written.lstrip().startswith("#"):
            check_size(len(players) + 1, line)
            players.append(read_player(written.replace("\u00a0", " ").strip(), len(players) + 1, line))
    if not players:
        raise TshError(_("the file has no players"), None)
    for player in players:
        check_opponents(player, players)
    return TshDivision(tuple(players))


def split_fields(text: str) -> list[str]:
    fields: list[list[str]] = [[]]
    for piece in PIECE.findall(text):
        if piece == ";":
            fields.append([])
        else:
            fields[-1].append(piece[1:] if piece in ("\\;", "\\\\") else piece)
    return ["".join(field) for field in fields]


def figures(words: list[str] | tuple[str, ...], line: int, tag: str = "") -> tuple[int | None, ...]:
    if len(words) > MOST_ROUNDS:
        raise TshError(_("there are more than 100 rounds"), line)
    for word in words:
        if not WHOLE.fullmatch(word):
            raise TshError(_("%(text)r is not a whole number"), line, text=f"{tag} {word[:20]}".strip())
    return tuple(None if word == NO_VALUE else int(word) for word in words)


def read_player(text: str, number: int, line: int) -> TshPlayer:
    head, scores, *tagged = [*split_fields(text), ""]
    rating = RATING.search(head)
    if rating is None or "\0" in text:
        raise TshError(_("expected a name and then a rating, with 0 for unrated"), line)
    name, whole = " ".join(head[: rating.start()].split()), re.split(r"[.+]", rating[0])[0]
    check_name(name, line)
    suffix = SUFFIX.search(name)
    tags = {words[0]: tuple(words[1:]) for words in map(str.split, tagged) if words}
    for tag in COUNTED_TAGS:
        figures(tags.get(tag, ()), line, tag)
    return TshPlayer(
        number=number,
        line=line,
        name=name[: suffix.start()].rstrip() if suffix else name,
        rating=int(whole) if len(whole) <= 4 else 0,  # Woogles puts longer numbers there, which are no ratings.
        id=suffix[1] if suffix else "",
        opponents=figures(head[rating.end() :].split(), line),
        scores=figures(scores.split(), line),
        tags=tags,
    )


def check_opponents(player: TshPlayer, players: list[TshPlayer]) -> None:
    for round_, score in enumerate(player.scores, 1):
        if score is not None and player.opponent(round_) is None:
            reason = _("%(name)s has a score in round %(round)d, but no opponent")
            raise TshError(reason, player.line, name=player.name, round=round_)
    for round_, opponent in enumerate(player.opponents, 1):
        if not opponent:
            continue
        if not 0 < opponent <= len(players) or opponent == player.number:
            reason = _("%(name)s cannot meet player %(other)d in round %(round)d")
            raise TshError(reason, player.line, name=player.name, other=opponent, round=round_)
        other = players[opponent - 1]
        if other.opponent(round_) != player.number:
            reason = _("%(name)s meets %(other)s in round %(round)d, but line %(line_number)d does not agree")
            raise TshError(
                reason, player.line, name=player.name, other=other.name, round=round_, line_number=other.line
            )
