"""A restore takes from a later backup what became of the mail. The tests undo rows in place of a whole restore."""

import pytest
from django.utils import timezone

from clubs.mail.bulk import choose_for_member, has_unsubscribed, not_yet_written_to
from clubs.mail.kept import send_again
from clubs.mail.outbox import Recipient
from clubs.models import Club, Letter, LinkKey, Unsubscribed
from clubs.privacy.services import erase_person
from clubs.services.members import change_membership
from tests.clubs.mail.conftest import ADA, BEN, states
from tilehall.backups.later import later_backups
from tilehall.backups.mail_since import keep_mail_since
from tilehall.backups.writing import back_up_to

EARLIER = "2020-01-01T00:00:00+00:00"
NEW = "ada.quill@example.org"


def keep_mail_after(made_at, backups):
    return keep_mail_since(list(later_backups(backups, made_at)))


@pytest.fixture
def later(smtp, write, director, club, tmp_path):
    write()
    choose_for_member(actor=director, member=club.memberships.get(email=ADA), wants_mail=False)
    back_up_to(tmp_path / "later.zip")
    Unsubscribed.objects.all().delete()
    return tmp_path / "later.zip"


def test_someone_who_unsubscribed_since_stays_so(later, club):
    keep_mail_after(EARLIER, [later])
    assert (has_unsubscribed(club, ADA), has_unsubscribed(club, BEN)) == (True, False)


def test_a_refusal_holds_though_the_site_had_no_key_yet(later, club):
    LinkKey.objects.all().delete()
    keep_mail_after(EARLIER, [later])
    assert has_unsubscribed(club, ADA)


def test_a_letter_that_was_written_since_counts_as_a_repeat(later, club):
    Letter.objects.all().delete()
    keep_mail_after(EARLIER, [later])
    assert not_yet_written_to(club, [Recipient(BEN)], "News", "We meet at six.") == []


def test_a_letter_that_went_since_to_a_corrected_address_no_longer_waits(later):
    Letter.objects.filter(address=BEN).update(state="failed", address="bne@example.org", body="At six.")
    keep_mail_after(EARLIER, [later])
    assert list(Letter.objects.values_list("address", "state", "body")) == [(ADA, "sent", ""), (BEN, "sent", "")]


def test_going_back_twice_lists_each_letter_once(later):
    Letter.objects.all().delete()
    keep_mail_after(EARLIER, [later])
    keep_mail_after(EARLIER, [later])
    assert states() == ["sent", "sent"]


def test_an_earlier_backup_changes_nothing(later, club):
    keep_mail_after(timezone.now().isoformat(), [later])
    assert not has_unsubscribed(club, ADA)


def test_a_damaged_backup_is_passed_over(later, club, tmp_path):
    (tmp_path / "cut.zip").write_bytes(later.read_bytes()[:500])
    keep_mail_after(EARLIER, [tmp_path / "cut.zip", later])
    assert has_unsubscribed(club, ADA)


def test_a_backup_of_other_clubs_gives_this_site_nothing(later, club, monkeypatch):
    LinkKey.objects.all().delete()
    monkeypatch.setattr(Club, "objects", Club.objects.exclude(pk=club.pk))
    keep_mail_after(EARLIER, [later])
    assert (LinkKey.objects.count(), Unsubscribed.objects.count()) == (0, 0)


@pytest.fixture
def go_back_past_a_move(director, club, players, tmp_path):
    """Ada moves to an address, and may then unsubscribe. The restored site has the addresses and refusals of before."""

    def go_back(address, *, unsubscribes):
        refusals, former = (
            list(Unsubscribed.objects.values_list("pk", flat=True)),
            club.memberships.get(player=players[0]),
        )
        change_membership(actor=director, club=club, player=players[0], email=address)
        if unsubscribes:
            choose_for_member(actor=director, member=club.memberships.get(player=players[0]), wants_mail=False)
        back_up_to(tmp_path / "later.zip")
        Unsubscribed.objects.exclude(pk__in=refusals).delete()
        former.save()
        return keep_mail_after(EARLIER, [tmp_path / "later.zip"])

    return go_back


@pytest.mark.parametrize("unsubscribes", [True, False])
def test_a_refusal_at_a_later_address_holds_for_the_restored_one(go_back_past_a_move, club, unsubscribes):
    assert go_back_past_a_move(NEW, unsubscribes=unsubscribes) == [f"Ada Quill ({NEW})"]
    assert (has_unsubscribed(club, ADA), has_unsubscribed(club, BEN)) == (unsubscribes, False)


def test_a_refusal_at_a_later_address_spares_someone_who_shares_the_restored_one(go_back_past_a_move, club):
    club.memberships.filter(email=BEN).update(email=ADA.upper())
    go_back_past_a_move(NEW, unsubscribes=True)
    assert not has_unsubscribed(club, ADA)


def test_being_given_the_address_of_someone_who_had_unsubscribed_is_no_refusal(go_back_past_a_move, director, club):
    choose_for_member(actor=director, member=club.memberships.get(email=BEN), wants_mail=False)
    go_back_past_a_move(BEN, unsubscribes=False)
    assert not has_unsubscribed(club, ADA)


@pytest.mark.parametrize("is_restored", [True, False])
def test_an_erased_members_letters_are_listed_again_only_if_the_member_is_back(
    later, director, club, players, tmp_path, is_restored
):
    member = club.memberships.get(email=BEN)
    erase_person(actor=director, club=club, player=players[1])
    back_up_to(tmp_path / "latest.zip")
    if is_restored:
        member.save()
    assert keep_mail_after(EARLIER, [tmp_path / "latest.zip", later]) == []
    assert Letter.objects.filter(address=BEN).exists() == is_restored


def test_a_letter_that_got_no_answer_since_still_waits_for_a_director(smtp, write, tmp_path):
    smtp.cuts_off = {BEN}
    write()
    back_up_to(tmp_path / "later.zip")
    Letter.objects.all().delete()
    keep_mail_after(EARLIER, [tmp_path / "later.zip"])
    assert states() == ["sent", "failed"]
    assert "We meet at six." in Letter.objects.get(reason="unanswered").body


def test_send_them_all_leaves_out_a_letter_whose_record_was_erased_since(
    smtp, write, director, club, players, tmp_path
):
    write()
    member, letter = club.memberships.get(email=BEN), Letter.objects.get(address=BEN)
    erase_person(actor=director, club=club, player=players[1])
    back_up_to(tmp_path / "latest.zip")
    member.save()
    letter.state, letter.reason, letter.body = "failed", "restored", "At six."
    letter.save()
    keep_mail_after(EARLIER, [tmp_path / "latest.zip"])
    assert send_again(actor=director, club=club, letter_id=letter.pk, with_earlier=True) == 0
    assert send_again(actor=director, club=club, letter_id=letter.pk) == 1
