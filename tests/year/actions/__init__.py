"""One module for each theme. A new feature adds its actions to one of these, or brings its own."""

from tests.year.actions import (  # noqa: F401
    associations,
    copies,
    entries,
    events,
    imports,
    leagues,
    loans,
    nights,
    passing,
    people,
    repairs,
    undoing,
)
