import pytest

from clubs.undo import undo_entry


@pytest.fixture
def undo(director, club):
    """Undo the latest entry with that action."""
    return lambda action: undo_entry(actor=director, entry=club.log.filter(action=action).first())
