"""A GCG reader as strict as other programs', written from the format's description. It shares no code with ours."""

import re
from collections import Counter

RACK, TOTAL = r"(?P<rack>[^\s().-]+)", r"(?P<total>-?\d+)"
LINES = {
    "play": rf"{RACK} (?P<square>\d\d?[A-O]|[A-O]\d\d?) (?P<tiles>\S+) (?P<score>\+\d+) {TOTAL}",
    "pass": rf"{RACK} - (?P<score>\+0) {TOTAL}",
    "exchange": rf"{RACK} -(?P<tiles>[^\s\d-]+) (?P<score>\+0) {TOTAL}",
    "withdrawal": rf"{RACK} -- (?P<score>-\d+|\+0) {TOTAL}",
    "bonus": rf"{RACK}? \(challenge\) (?P<score>\+\d+) {TOTAL}",
    "time": rf"{RACK}? \(time\) (?P<score>-\d+) {TOTAL}",
    "out": rf" \((?P<tiles>\S+)\) (?P<score>\+\d+) {TOTAL}",
    "deduction": rf"{RACK} \((?P<tiles>\S+)\) (?P<score>-\d+|\+0) {TOTAL}",
}


def read_strictly(data, counts):
    """Return the totals, or fail an assertion at the first line that such a program would refuse."""
    unseen, totals, laid, mover = Counter(counts), {}, Counter(), None
    for line in data.decode().splitlines():
        if line.startswith("#player"):
            totals[line.split()[1]] = 0
        if line.startswith("#"):
            assert mover is None or line.startswith(("#note", "#rack")), line
            continue
        nickname, text = re.fullmatch(r">(\S+): (.*)", line).groups()
        fitting = [(kind, found.groupdict("")) for kind, form in LINES.items() if (found := re.fullmatch(form, text))]
        assert fitting, line
        kind, fields = fitting[0]
        rack = Counter(fields.get("rack", ""))
        used = Counter("?" if tile.islower() else tile for tile in fields.get("tiles", "") if tile != ".")
        if kind == "withdrawal":
            unseen += laid
        assert rack.total() <= 7, line
        assert rack <= unseen, line
        if kind in ("play", "pass", "exchange"):
            assert nickname != mover, line
            assert used <= rack, line
            mover = nickname
        if kind == "play":
            unseen, laid = unseen - used, used
        if kind == "out":
            assert used == unseen, line
        totals[nickname] += int(fields["score"])
        assert totals[nickname] == int(fields["total"]), line
    return list(totals.values())
