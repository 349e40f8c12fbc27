"""The demo's invented players."""

import random
from dataclasses import dataclass

from clubs.models import Club, User

# How strong each one really is, which the ratings then have to find.
STRENGTHS = {
    "Ada Quill": 1920, "Ben Marrow": 1840, "Cleo Tansy": 1810, "Дмитрий Ёлкин": 1770, "Çağrı Işık": 1740,
    "Nguyễn Thị Đào": 1700, "Femi Larkspur": 1680, "Greta Holloway": 1640, "Hugo Brandt": 1610, "Imani Okoro": 1590,
    "Jonas Weir": 1550, "Kavya Rook": 1520, "Léo Marchetti": 1490, "Mabel Finch": 1460, "Noor Hadley": 1430,
    "Oskar Lindqvist": 1400, "Priya Sorrel": 1370, "Quentin Ash": 1340, "Rosa Ibáñez": 1300, "Silas Penhale": 1270,
    "Tomoko Vale": 1230, "Una Thistle": 1190, "Viktor Amsel": 1150,
}  # fmt: skip
HARBOUR = {"Wren Calloway": 1660, "Xavier Dunmore": 1540, "Yara Peverell": 1450, "Zoltan Hythe": 1330}


@dataclass(frozen=True, slots=True)
class Cast:
    director: User
    club: Club
    dice: random.Random

    def scores(self, first: str, second: str) -> list[int]:
        return [round(self.dice.gauss(385 + ((STRENGTHS | HARBOUR)[name] - 1500) / 8, 52)) for name in (first, second)]
