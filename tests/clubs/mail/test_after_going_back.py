"""A restore takes from a later backup what became of the mail. The tests undo rows in place of a whole restore."""

import pytest
from django.utils import timezone

from clubs.mail.bulk import choose_for_member, has_unsubscribed, not_yet_written_to
from clubs.mail.outbox import Recipient
from clubs.models import Club, Letter, LinkKey, Unsubscribed
from tests.clubs.mail.conftest import ADA, BEN, states
from tilehall.backups.mail_since import keep_mail_since
from tilehall.backups.writing import back_up_to

EARLIER = "2020-01-01T00:00:00+00:00"


@pytest.fixture
def later(smtp, write, director, club, tmp_path):
    write()
    choose_for_member(actor=director, member=club.memberships.get(email=ADA), wants_mail=False)
    back_up_to(tmp_path / "later.zip")
    Unsubscribed.objects.all().delete()
    return tmp_path / "later.zip"


def test_someone_who_unsubscribed_since_stays_so(later, club):
    keep_mail_since(EARLIER, [later])
    assert (has_unsubscribed(club, ADA), has_unsubscribed(club, BEN)) == (True, False)


def test_a_refusal_holds_though_the_site_had_no_key_yet(later, club):
    LinkKey.objects.all().delete()
    keep_mail_since(EARLIER, [later])
    assert has_unsubscribed(club, ADA)


def test_a_letter_that_was_written_since_counts_as_a_repeat(later, club):
    Letter.objects.all().delete()
    keep_mail_since(EARLIER, [later])
    assert not_yet_written_to(club, [Recipient(BEN)], "News", "We meet at six.") == []


def test_a_letter_that_went_since_to_a_corrected_address_no_longer_waits(later):
    Letter.objects.filter(address=BEN).update(state="failed", address="bne@example.org", body="At six.")
    keep_mail_since(EARLIER, [later])
    assert list(Letter.objects.values_list("address", "state", "body")) == [(ADA, "sent", ""), (BEN, "sent", "")]


def test_going_back_twice_lists_each_letter_once(later):
    Letter.objects.all().delete()
    keep_mail_since(EARLIER, [later])
    keep_mail_since(EARLIER, [later])
    assert states() == ["sent", "sent"]


def test_an_earlier_backup_changes_nothing(later, club):
    keep_mail_since(timezone.now().isoformat(), [later])
    assert not has_unsubscribed(club, ADA)


def test_a_damaged_backup_is_passed_over(later, club, tmp_path):
    (tmp_path / "cut.zip").write_bytes(later.read_bytes()[:500])
    keep_mail_since(EARLIER, [tmp_path / "cut.zip", later])
    assert has_unsubscribed(club, ADA)


def test_a_backup_of_other_clubs_gives_this_site_nothing(later, club, monkeypatch):
    LinkKey.objects.all().delete()
    monkeypatch.setattr(Club, "objects", Club.objects.exclude(pk=club.pk))
    keep_mail_since(EARLIER, [later])
    assert (LinkKey.objects.count(), Unsubscribed.objects.count()) == (0, 0)
