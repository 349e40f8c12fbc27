"""A backup that is killed leaves no file with members' details lying about."""

import os

from tilehall.backups import writing


def test_nothing_has_a_name_while_the_backup_is_being_made(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(writing, "write_backup", lambda file: seen.extend(tmp_path.iterdir()) or file.write(b"whole"))
    writing.back_up_to(tmp_path / "site.zip")
    assert seen == []
    assert (tmp_path / "site.zip").read_bytes() == b"whole"


def test_the_next_backup_clears_away_drafts_but_not_one_that_may_be_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "write_backup", lambda file: file.write(b"whole"))
    for name in (".site.zip.k3j2h1g0.draft", ".monday.zip.a1b2c3d4.draft", ".other.zip.z9y8x7w6.draft"):
        (tmp_path / name).touch()
    os.utime(tmp_path / ".monday.zip.a1b2c3d4.draft", (0, 0))
    writing.back_up_to(tmp_path / "site.zip")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".other.zip.z9y8x7w6.draft", "site.zip"]
