"""tsh's `config.tsh`. tsh runs its values as Perl; here they are only ever parsed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from text.translation import gettext_noop as _
from tournaments.formats.dates import days_meant, read_dates
from tournaments.formats.events import HIGHEST_SCORE, MOST_ROUNDS, FileEvent, FileRound, Reading

SETTING = re.compile(r"config\s+(\w+)\s*(\{[^}]*\})?\s*=(.*)", re.IGNORECASE)
TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|=>|-?\w+(?:\.\d+)?|#.*|\S""")
REALMS: dict[str, dict[str, Any]] = {
    **{realm: {"bye_spread": 100} for realm in ("absp", "wespa", "ken")},
    "thai": {"bye_spread": 100, "spread_cap": 350, "tfile_encoding": "cp874"},
    "pol": {"all_byes_tie": 1, "bye_spread": 300, "sum_before_spread": 1},
}
KEPT = (
    "director_id",
    "tournament_id",
    "naspa_director_id",
    "naspa_tournament_id",
    "rating_system",
    "realm",
    "rating_list",
)
SWITCHES = ("sum_before_spread", "oppless_spread")  # Not honoured, but written back.
DEEPEST = 10


@dataclass(slots=True)
class Config:
    divisions: dict[str, tuple[str, int]] = field(default_factory=dict)  # The file of each, and the line that says so.
    values: dict[str, Any] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)  # Directives, and settings that are code.

    @property
    def settings(self) -> dict[str, Any]:
        return REALMS.get(str(self.values.get("realm")).lower(), {}) | self.values


def read_config(lines: list[str]) -> Config:
    config = Config()
    for number, line in enumerate(map(str.strip, lines), 1):
        words = line.split(None, 2)
        if setting := SETTING.fullmatch(line):
            tokens = iter([token for token in TOKEN.findall(setting[3]) if token[0] != "#" and token != ";"])
            try:
                value = parse(next(tokens, ""), tokens)
                if setting[2] or next(tokens, ""):
                    raise ValueError
                config.values[setting[1].lower()] = value
            except ValueError:
                config.others.append(setting[1])
        elif len(words) == 3 and words[0].lower() == "division":
            config.divisions[words[1]] = (words[2], number)
        elif words and words[0].isalpha():
            config.others.append(words[0].lower())
    return config


def parse(token: str, tokens: Iterator[str], depth: int = 0) -> Any:
    if len(token) > 1 and token[0] in "'\"":
        return re.sub(r"\\(\W)", r"\1", token[1:-1])
    if token in ("[", "{") and depth < DEEPEST:
        items = []
        while (inner := next(tokens, "")) != {"[": "]", "{": "}"}[token]:
            if inner not in (",", "=>"):
                items.append(inner if token == "{" and inner.isidentifier() else parse(inner, tokens, depth + 1))
        return items if token == "[" else dict(zip(map(str, items[::2]), items[1::2], strict=True))
    return float(token) if "." in token else int(token)


def small_number(value: Any, most: int) -> int | None:
    return int(value) if re.fullmatch(r"[0-9]{1,4}", str(value)) and int(value) <= most else None


def apply_config(config: Config, event: FileEvent, reading: Reading) -> None:
    """Take the settings that are honoured, and list the rest."""
    left = {key: value for key, value in config.settings.items() if key != "tfile_encoding"}
    event.name = str(left.pop("event_name", None) or event.name)
    if days_meant(day := str(left.get("event_date"))):
        event.played_on = read_dates([(day, 1)], reading)[day]
        del left["event_date"]
    for key, attribute, most in (("max_rounds", "rounds", MOST_ROUNDS), ("bye_spread", "bye_spread", HIGHEST_SCORE)):
        if (figure := small_number(left.get(key), most)) is not None:
            setattr(event, attribute, figure)
            del left[key]
    written = left.get("spread_cap")
    caps = [small_number(cap, 9999) for cap in (written if isinstance(written, list) else [written])]
    if all(caps):
        event.caps = [cap for cap in caps[:MOST_ROUNDS] if cap]
        del left["spread_cap"]
    event.settings = {key: str(left.pop(key))[:80] for key in KEPT if left.get(key)}
    event.settings |= {key: "1" for key in SWITCHES if left.get(key)}
    zero_ties, all_tie = left.pop("zero_byes_tie", 0), left.pop("all_byes_tie", 0)
    for person in (person for division in event.divisions for person in division.people if zero_ties or all_tie):
        for round_, entry in person.entries.items():
            if not entry.opponent and (all_tie or not entry.score):
                person.entries[round_] = FileRound(0, entry.score, half_wins=1)
    ignored = {key for key, value in left.items() if value not in (None, [], {}) and not key.startswith("_")}
    if ignored := ignored | set(config.others):
        reading.note(_("these tsh settings are not used: %(names)s"), names=", ".join(sorted(ignored))[:2000])
