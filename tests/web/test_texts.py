from django.apps import apps
from django.db.models import CharField, JSONField, TextField

from tests.harness.site import ROOT
from web.texts import DECLARED, Use, fields_for


def own_models():
    return [model for app in apps.get_app_configs() if app.path == str(ROOT / app.label) for model in app.get_models()]


def test_every_text_field_says_what_it_holds():
    silent = {
        str(field)
        for model in own_models()
        for field in model._meta.concrete_fields
        if isinstance(field, CharField | TextField | JSONField) and not field.choices and not hasattr(field, DECLARED)
    }
    djangos_own = {f"clubs.User.{name}" for name in ("username", "password", "first_name", "last_name", "email")}
    assert silent == djangos_own


def test_every_model_with_peoples_words_says_whose_they_are():
    worded = [model for model in own_models() if fields_for(model, Use.FREE) or fields_for(model, Use.TITLE)]
    assert [model.__name__ for model in worded if not hasattr(model, "TEXTS")] == ["AuditEntry"]
