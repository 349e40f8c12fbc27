import pytest

from clubs.audit.undo import undo_entry


@pytest.fixture
def undo(director, club):
    """Undo the latest entry with that action."""
    return lambda action: undo_entry(actor=director, entry=club.log.filter(action=action).first())
