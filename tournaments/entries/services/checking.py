"""Checking what an entrant chose against the event as it is now. For services that hold the lock."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from clubs import names
from clubs.privacy.masking import mask_of
from text.names import one_line
from tournaments.entries.queries.flyer import fees_on_offer
from tournaments.models import Division, Entrant, Tournament
from tournaments.setup.queries.divisions import division_by_rating
from tournaments.setup.queries.teams import offered
from web.refusals import BadInput

LONGEST_ANSWER = 500


def not_offered(field: str, choice: object) -> BadInput:
    return BadInput("not_offered", _("%(choice)s is not one of the choices.") % {"choice": choice}, field=field)


def checked_division(tournament: Tournament, wished: UUID, rating: int | None) -> Division:
    """With no rating to go by, it is left to the director."""
    if (division := tournament.divisions.filter(pk=wished).first()) is None:
        raise not_offered("division", wished)
    if rating and not division.admits(rating):
        detail = _("Division %(division)s is for players %(limits)s, and your rating is %(rating)d.")
        facts = {"division": division.name, "limits": division.limits, "rating": rating}
        raise BadInput("outside_limits", detail % facts, field="division")
    return division


def division_for_entrant(entrant: Entrant, wished: Division | None) -> Division:
    """Their rating is settled by now, so being unrated no longer leaves the choice open."""
    divisions = list(entrant.division.tournament.divisions.all())
    if wished is None:
        has_limits = any(division.has_limits for division in divisions)
        return division_by_rating(divisions, entrant.seed_rating) if has_limits else entrant.division
    if wished != entrant.division and not wished.admits(entrant.seed_rating):
        detail = _("Division %(division)s is for players %(limits)s. Ask the organiser if you belong there.")
        raise BadInput("outside_limits", detail % {"division": wished.name, "limits": wished.limits}, field="division")
    return wished


def checked_answers(tournament: Tournament, given: Mapping[str, str], earlier: Mapping[str, str]) -> dict[str, str]:
    questions = {question["text"]: question for question in tournament.questions}
    # The entrant saw the questions and their choices without hidden names.
    mask = mask_of(tournament)
    as_typed = {mask(text): text for asked in questions.values() for text in (asked["text"], *asked["choices"])}
    given = {as_typed.get(text, text): as_typed.get(answer, answer) for text, answer in given.items()}
    if unknown := given.keys() - questions.keys():
        raise not_offered("answers", one_line(min(unknown)))
    answers = {**earlier, **{text: one_line(answer, LONGEST_ANSWER) for text, answer in given.items()}}
    for text, question in questions.items():
        if question["is_required"] and not answers.get(text):
            raise BadInput("answer_missing", _("This needs an answer: %(question)s") % {"question": mask(text)})
        if given.get(text) and question["choices"] and answers[text] not in question["choices"]:
            raise not_offered("answers", answers[text])
    return {text: answer for text, answer in answers.items() if answer}


def checked_choices(
    tournament: Tournament, given: Mapping[str, Any], rating: int | None, earlier_answers: Mapping[str, str]
) -> dict[str, Any]:
    """The fields of a `SignUp`, from those that were given."""
    values = dict(given)
    if "name" in given:
        values["name"] = names.tidy(given["name"])
    if "phone" in given:
        values["phone"] = one_line(given["phone"])
    if given.get("division"):
        values["division"] = checked_division(tournament, given["division"], rating)
    for field in ("team", "category"):
        if given.get(field) and given[field] not in offered(tournament, field):
            raise not_offered(field, given[field])
    if "fee_tier" in given:
        fees = {fee.name: fee.amount for fee in fees_on_offer(tournament)} or {"": tournament.entry_fee}
        if given["fee_tier"] not in fees:
            raise not_offered("fee_tier", given["fee_tier"] or _("Entry fee"))
        values["fee_due"] = fees[given["fee_tier"]]
    if "answers" in given:
        values["answers"] = checked_answers(tournament, given["answers"], earlier_answers)
    return values
