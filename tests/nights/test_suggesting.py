from nights.suggesting import Attendee, suggest


def games(people, **options):
    found = suggest(
        people, **{"by_record": False, "by_draw": False, "threes": False, "more_to_come": False, "seed": "", **options}
    )
    return sorted(sorted(table) for table in found.tables), found.sits_out


def test_the_longest_waits_play_first():
    assert games([Attendee(number, games=1) for number in range(1, 6)], more_to_come=True) == ([[1, 2], [3, 4]], None)


def test_two_who_have_just_met_wait_for_someone_else():
    met = [Attendee(1, games=1, opponents=(2,)), Attendee(2, games=1, opponents=(1,))]
    assert games(met, more_to_come=True)[0] == []
    assert games([*met, Attendee(3, games=1)], more_to_come=True)[0] == [[1, 3]]
    assert games(met)[0] == [[1, 2]]


def test_people_play_with_their_own_word_list():
    people = [
        Attendee(1, 1900, word_list="CSW"),
        Attendee(2, 1800, word_list="NWL"),
        Attendee(3, 1200, word_list="csw"),
        Attendee(4, 1100),
    ]
    assert games(people)[0] == [[1, 3], [2, 4]]


def test_a_newcomer_gets_the_gentlest_opponent():
    people = [
        Attendee(1, is_newcomer=True),
        Attendee(2, 1900, games=1),
        Attendee(3, 1000, games=1),
        Attendee(4, 1500, games=1),
    ]
    assert games(people)[0] == [[1, 3], [2, 4]]


def test_by_record_winners_meet_and_the_rota_goes_round():
    people = [
        Attendee(number, half_wins=2 * (number % 2), games=1, sat_out_before=number != 2) for number in range(1, 5)
    ]
    assert games([*people, Attendee(5, half_wins=0, sat_out=1)], by_record=True) == ([[1, 3], [4, 5]], 2)


def test_an_odd_number_can_share_a_board():
    assert games([Attendee(number) for number in (1, 2, 3)], threes=True) == ([[1, 2, 3]], None)
