"""A route for each dialog, with the same fields, checks and preview as its page."""

from collections.abc import Callable
from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, require_director
from jobs.models import Job
from tournaments.dialogs.base import Dialog
from tournaments.lists.paste_field import ANSWERS, PasteField, left_out_of
from tournaments.models import Division, Tournament
from tournaments.places import overfull_notice
from tournaments.scope import tournaments_for
from web.api.bodies import body_of


class MovedSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class EffectSerializer(serializers.Serializer[Any]):
    told = serializers.ListField(child=serializers.CharField())
    places = MovedSerializer(many=True)
    prizes = MovedSerializer(many=True)
    stale_rounds = serializers.ListField(
        child=serializers.IntegerField(), help_text="Unstarted, and paired on what changes."
    )


class DoneSerializer(serializers.Serializer[Any]):
    effect = EffectSerializer(required=False, help_text="For a preview.")
    entry = serializers.CharField(required=False, help_text="The log entry, by which it can be undone.")
    tournament = serializers.UUIDField(required=False, help_text="A copy that was made.")
    division = serializers.UUIDField(required=False, help_text="One that was added.")
    job = serializers.UUIDField(required=False)
    warnings = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="What was left out of a pasted list, and that the event is over its limit.",
    )


def api_field(field: forms.Field, *, required: bool) -> serializers.Field[Any, Any, Any, Any]:
    """Only the type is checked here; the form checks the rest. What is left out keeps its present value."""
    options: dict[str, Any] = {"required": required, "help_text": field.label}
    if isinstance(field, forms.BooleanField):
        return serializers.BooleanField(**options)
    if isinstance(field, forms.DecimalField):  # A program's 12.125 is a slip, where a person's is in thousands.
        return serializers.DecimalField(field.max_digits, field.decimal_places, allow_null=True, **options)
    if isinstance(field, forms.IntegerField):
        return serializers.IntegerField(allow_null=True, **options)
    if isinstance(field, forms.ChoiceField) and not isinstance(field, forms.ModelChoiceField):
        return serializers.ChoiceField(list(field.choices), **options)  # type: ignore[arg-type]
    return serializers.CharField(allow_blank=True, allow_null=True, trim_whitespace=False, **options)


class DialogView(APIView):
    dialog: ClassVar[type[Dialog]]
    body: ClassVar[type[serializers.Serializer[Any]]]

    def post(self, request: Request, tournament_id: UUID) -> Response:
        tournament, actor = get_object_or_404(tournaments_for(request), pk=tournament_id), actor_of(request)
        require_director(actor, tournament.club)
        body = body_of(request, self.body)
        blank = self.dialog(None, tournament, body)
        form = self.dialog({**{name: blank[name].value() for name in blank.fields}, **body}, tournament)
        if not form.is_valid():
            raise ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
        done: dict[str, Any] = {"warnings": notes} if (notes := left_out_of(form, tournament.club)) else {}
        if body.get("preview"):
            return Response(DoneSerializer(done | {"effect": form.effect(actor)}).data)
        log = tournament.club.log.filter(subject=tournament.subject, actor=actor).values_list("pk", flat=True)
        latest = log.first()
        made = form.carry_out(actor)
        if (entry := log.first()) not in (None, latest):
            done["entry"] = entry
        if (now := Tournament.objects.filter(pk=tournament.pk).first()) and (notice := overfull_notice(now)):
            done["warnings"] = [*notes, notice]
        if isinstance(made, Job | Tournament | Division):
            done[type(made).__name__.lower()] = made.pk
        return Response(DoneSerializer(done).data)


def view_for(dialog: type[Dialog]) -> Callable[..., Response]:
    fields = {name: api_field(field, required=dialog.must_be_sent(name)) for name, field in dialog.base_fields.items()}
    if any(isinstance(field, PasteField) for field in dialog.base_fields.values()):
        fields[ANSWERS] = serializers.DictField(
            child=serializers.CharField(), required=False, help_text="To the questions about a pasted list."
        )
    if dialog.shows_preview:
        fields["preview"] = serializers.BooleanField(
            required=False, help_text="Say what it would do, and change nothing."
        )
    body = type(f"{dialog.__name__}DialogSerializer", (serializers.Serializer,), fields)
    view: Any = type(f"{dialog.__name__}View", (DialogView,), {"dialog": dialog, "body": body})
    described = extend_schema(request=body, responses=DoneSerializer, summary=dialog.heading, description=dialog.advice)
    answer: Callable[..., Response] = described(view).as_view()
    return answer
