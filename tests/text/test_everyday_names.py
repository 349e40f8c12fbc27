import pytest

from text.name_forms import names_alike
from text.names import fold
from text.near_names import near_pairs

PAIRS = [("Bob Finch", "Robert Finch"), ("Peggy Holloway", "Margaret Holloway"), ("Саша Орлов", "Александр Орлов")]


@pytest.mark.parametrize(("everyday", "whole"), PAIRS)
def test_an_everyday_name_may_mean_the_whole_one_either_way_round(everyday, whole):
    assert names_alike([everyday], {"member": whole}) == {everyday: ["member"]}
    assert names_alike([whole], {"member": everyday}) == {whole: ["member"]}
    assert near_pairs([fold(everyday), fold(whole)]) == [(0, 1)]


def test_it_takes_the_same_surname():
    assert names_alike(["Bob Finch"], {"member": "Robert Marrow"}) == {}
