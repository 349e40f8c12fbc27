"""schemathesis against every API route: no fault, and no answer that the OpenAPI schema does not describe."""

import os

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from clubs.services.accounts import issue_token
from tests.tilehall.world import World

pytestmark = pytest.mark.once_on_postgres

EXAMPLES = int(os.environ.get("TILEHALL_FUZZ_EXAMPLES", "3"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture
def application():
    """As Django's own test client does, keep the test's connection open from one request to the next."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_no_fault_and_no_answer_outside_the_schema(director, club, application):
    world, faults, answered = World(director, club), [], set()
    real = {**world.values, "signature": world.links["api:link"].split("/")[-2]}
    headers = {"Authorization": f"Token {issue_token(user=director, name='fuzz')}", "Accept-Encoding": "identity"}
    schema = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
    operations = [operation.ok() for operation in schema.get_all_operations()]

    def try_case(case, with_real_ids):
        if with_real_ids:  # Made-up ids would never get past the 404.
            case.path_parameters = {
                parameter.name: str(real[parameter.name]) for parameter in case.operation.path_parameters
            }
        with transaction.atomic():
            response = case.call(app=application, headers=headers)
            transaction.set_rollback(True)
        if response.status_code < 300:
            answered.add(case.operation.label)
        try:
            case.validate_response(response, checks=CHECKS)
        except schemathesis.errors.FailureGroup as group:
            told = [str(exception)[:300] for exception in group.exceptions]
            faults.append(f"{case.operation.label} {case.query!a:.150} {case.body!a:.150}: {told}")

    for operation in operations:
        modes = [schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE]
        for mode in modes if operation.body or operation.query else modes[:1]:

            @settings(max_examples=EXAMPLES, phases=[Phase.generate])
            @given(operation.as_strategy(generation_mode=mode), st.integers(0, 9))
            def fuzz(case, roll):
                try_case(case, with_real_ids=roll < 9)

            fuzz()
    assert not faults, "\n".join(faults[:20])
    assert len(answered) > len(operations) / 2
