"""What a director feels, in turns against a release: `python -m benchmarks.desk`. It needs Linux and git."""

import io
import subprocess
import sys
import tarfile
import tempfile
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.measuring import report
from tests.harness.services import family_of, is_listening
from tests.harness.site import ROOT, Site

RELEASE = "e039b57"
SIZES = ["20x6", "100x24"]
PAGES = {
    "api_result": "a result through the API",
    "desk_result": "a result at the desk, with its refresh",
    "standings": "fresh standings",
    "control": "the control page",
    "wall_chart": "the wall chart",
    "scorecards": "printed scorecards",
}
TARGETS = {
    "api_result": 1,
    "desk_result": 1 / 2,
    "standings": 2 / 3,
    "control": 2 / 3,
    "wall_chart": 1,
    "scorecards": 1,
}
NO_WORSE = 1.1  # For starting and idling, whose figures vary by that much from run to run.
WARMING_TURNS, SETTLING_SECONDS = 2, 4


def unpack_release(folder):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def site_of(source, folder):
    """Both versions keep their compiled modules, as an installed program does."""
    command = (sys.executable, source / "manage.py")
    return Site(folder, command=command, PYTHONPATH=str(source), PYTHONDONTWRITEBYTECODE="")


def compare(what, unit, figures, at_most):
    then, now = (median(own) for own in figures)
    return report(f"{what} ({now:,.1f} / {then:,.1f} {unit})", now / then, at_most=at_most)


def in_turns(measure, versions, turns):
    """Each version's figures. They take turns, so that a busy machine slows both."""
    return list(zip(*([measure(version) for version in versions] for _turn in range(turns)), strict=True))


def start_desk(site, size):
    command = [sys.executable, "-P", Path(__file__).with_name("desk_work.py"), *size.split("x")]
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "tilehall.settings"}
    return subprocess.Popen(
        command,
        cwd=environment["PYTHONPATH"],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def compare_page(desks, work, turns):
    def milliseconds(desk):
        print(work, file=desk.stdin, flush=True)
        return 1000 * float(desk.stdout.readline())

    in_turns(milliseconds, desks, WARMING_TURNS)
    return compare(PAGES[work], "ms", in_turns(milliseconds, desks, turns), TARGETS[work])


def processor_seconds(site):
    """Of all its processes. Linux gives each a clock that is far finer than the ticks which psutil reads."""
    return sum(time.clock_gettime(~process.pid << 3 | 2) for process in family_of(site.server))


def start_to_first_page(site, page):
    began = time.monotonic()
    site.server = site.spawn("serve", *site.serve_command())
    while not is_listening(site.port):
        assert site.server.poll() is None, site.printed()
        time.sleep(0.01)
    assert site.fetch(page)[0] == 200
    return 1000 * (time.monotonic() - began), 1000 * processor_seconds(site)


def compare_starts(sites, pages, turns):
    def start_and_stop(site):
        try:
            return start_to_first_page(site, pages[site])
        finally:
            site.stop()

    starts = in_turns(start_and_stop, sites, turns)
    waited, worked = ([[start[column] for start in own] for own in starts] for column in (0, 1))
    return [
        compare("from start to the first page", "ms", waited, NO_WORSE),
        compare("from start to the first page, processor time", "ms", worked, NO_WORSE),
    ]


def compare_idling(sites, pages, seconds):
    """Both are idle at once, after serving the standings."""
    with ExitStack() as stack:
        for site in sites:
            assert stack.enter_context(site).fetch(pages[site])[0] == 200
        time.sleep(SETTLING_SECONDS)
        before = [processor_seconds(site) for site in sites]
        time.sleep(seconds)
        spent = [[1000 * (processor_seconds(site) - was) / seconds] for site, was in zip(sites, before, strict=True)]
        held = [[sum(process.memory_full_info().pss for process in family_of(site.server)) / 1e6] for site in sites]
    return [
        compare("memory when idle", "MB", held, NO_WORSE),
        compare("processor when idle", "ms a second", spent, NO_WORSE),
    ]


def measure(sources, folder, size, options):
    print("{} players after {} rounds; this version / the release".format(*size.split("x")), flush=True)
    sites = [site_of(source, folder / f"{size}-{number}") for number, source in enumerate(sources)]
    with ExitStack() as stack:
        desks = [stack.enter_context(start_desk(site, size)) for site in sites]
        pages = {site: desk.stdout.readline().strip() for site, desk in zip(sites, desks, strict=True)}
        holds = [compare_page(desks, work, options.turns) for work in PAGES if work in options.only]
    for site in sites:
        with site:  # As on the day before, so that each has compiled its modules and made its last copy.
            site.fetch(pages[site])
    if "start" in options.only:
        holds += compare_starts(sites, pages, options.starts)
    if "idle" in options.only:
        holds += compare_idling(sites, pages, options.idle_seconds)
    return holds


def main():
    parser, everything = ArgumentParser(description=__doc__), [*PAGES, "start", "idle"]
    parser.add_argument("--sizes", nargs="+", default=SIZES, metavar="PLAYERSxROUNDS")
    parser.add_argument("--only", nargs="+", choices=everything, default=everything)
    parser.add_argument("--turns", type=int, default=15)
    parser.add_argument("--starts", type=int, default=3)
    parser.add_argument("--idle-seconds", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sources = [unpack_release(Path(scratch) / "release"), ROOT]
        return all([held for size in options.sizes for held in measure(sources, Path(scratch), size, options)])  # noqa: C419


if __name__ == "__main__":
    sys.exit(not main())
