import pytest

from clubs.links import Signer
from games.queries.sheets import sheet_path
from tests.year.backups import go_back_to, take_backup
from tournaments.entries.services.entering import sign_up
from tournaments.links import phone_path, sign_up_path
from tournaments.setup.services.check_in import add_walk_ins


@pytest.mark.once
def test_a_link_that_a_restore_lost_opens_nothing_of_whoever_comes_next(event, client):
    open_ = event(1, takes_sign_ups=True)
    Signer()
    backup, links = take_backup(), []
    for name in ("Xena First", "Yuri Second"):
        go_back_to(backup)
        entry = sign_up(tournament=open_.tournament, name=name)
        add_walk_ins(**open_.by, players=name, division=open_.division)
        open_.open(1)
        links.append(
            [sign_up_path(entry), phone_path(open_.entrant(name), Signer()), sheet_path(open_.pairings(1)[0].game)]
        )
    assert [[client.get(link).status_code for link in own] for own in links] == [[404] * 3, [200] * 3]
