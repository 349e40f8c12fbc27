"""Pairing in a director's words: why a table was paired, and why a round cannot be."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext_lazy as _

from pairing.field import Clause
from text.figures import halves
from tournaments.models import Pairing

CLAUSES = {
    "seeded": _("Seeds %(upper)d and %(lower)d: the top half meets the bottom half."),
    "level": _("Places %(upper)d and %(lower)d, level on wins (%(wins)s)."),
    "across": _("Places %(upper)d and %(lower)d, on %(wins)s and %(fewer)s wins: not everyone could meet an equal."),
    "have_met": _("Places %(upper)d and %(lower)d have met already."),
    "kept_apart": _("Places %(upper)d and %(lower)d are kept apart."),
    "hill": _("King of the hill: places %(upper)d and %(lower)d."),
    "factor": _("Factor %(factor)d: places %(upper)d and %(lower)d."),
    "lot": _("Drawn by lot."),
    "by_hand": _("The director chose this."),
    "scheduled": _("Turn %(turn)d of the round robin."),
    "group": _("Group %(group)d, game %(turn)d of 3."),
    "knockout": _("Last %(left)d, game %(game)d of their match."),
    "final": _("The final, game %(game)d."),
    "semi_final": _("A semi-final, game %(game)d."),
    "quarter_final": _("A quarter-final, game %(game)d."),
    "walkover": _("There is no opponent at this stage."),
    "third_place": _("They lost the semi-finals, and play for third place."),
    "contenders": _(
        "Places %(upper)d and %(lower)d, with chances of any place prize of %(high)d and %(low)d in 100, "
        "if every game were a coin toss."
    ),
    "out_of_running": _("Places %(upper)d and %(lower)d: near each other, and unlikely to reach a prize."),
    "control": _(
        "%(one)s needs the leader now: winning every game takes first place %(facing)d times in 100 this way, "
        "and %(apart)d otherwise."
    ),
    "open_six": _("The top six are close, so the first three meet the next three."),
    "class": _("They are playing for a class prize."),
    "gibson_both": _("Both are sure of their prizes."),
    "gibson_harmless": _("%(one)s is sure of a prize, so meets someone who cannot win one on their record."),
    "gibson_lowest": _("%(one)s is sure of a prize, so meets the lowest of those played least."),
    "gibson_bye": _("Their prize is certain."),
    "bye_lowest": _("They are the lowest of those with fewest byes."),
    "bye_highest": _("They are the highest of those with fewest byes."),
    "bye_last": _("They are last."),
    "bye_not_leader": _("The usual choice is playing for first place, which a bye must not decide."),
    "bye_moved": _("The usual choice would have forced a repeat or broken a limit."),
    "sure_of_place": _("%(one)s is Gibsonized: sure of place %(best)d."),
    "sure_of_band": _("%(one)s is Gibsonized: sure of one of places %(best)d to %(worst)d, whose prizes are equal."),
    "rest_swiss": _("Players not paired by hand, and so paired Swiss: %(count)d."),
    "over_limit": _("%(one)s and %(other)s meet again (earlier meetings: %(met)d; allowed: %(limit)d)."),
    "rematch": _("%(one)s and %(other)s meet twice running."),
    "team_mates": _("%(one)s and %(other)s are team-mates."),
    "forbidden": _("%(one)s and %(other)s were to be kept apart."),
    "not_meeting": _("%(one)s and %(other)s were to meet."),
    "bye_not_given": _("%(one)s was to have the bye."),
}

NAMED_STAGES = {2: "final", 4: "semi_final", 8: "quarter_final"}  # By the number of players left.

UNPAIRABLE = {
    "teams_needed": _("A team round robin needs at least two teams, and a team for every player."),
    "bracket_over": _("The final has been decided. Finish the tournament, or change this round's method."),
    "too_few_players": _("A round needs at least two players."),
}


def sentence(clause: Clause, names: Mapping[int, str]) -> str:
    code, facts = clause
    if code == "knockout":
        code = NAMED_STAGES.get(facts["left"], code)
    told: dict[str, str] = {key: names.get(facts[key], "?") for key in ("one", "other") if key in facts}
    told |= {key: halves(facts[key]) for key in ("wins", "fewer") if key in facts}
    return str(CLAUSES[code]) % {**facts, **told}


def sentences(clauses: Iterable[Clause], names: Mapping[int, str]) -> str:
    return " ".join(sentence(clause, names) for clause in clauses)


def why(pairing: Pairing) -> str:
    return sentences(pairing.why, {entrant.pk: str(entrant) for entrant in (pairing.first, pairing.second)})
