#!/usr/bin/env python3
"""Build a folder that runs Tilehall with no Python and no internet, to hand out on a USB stick.

    python3 packaging/build.py windows|linux [--out FOLDER]

It needs micromamba, for a Python that can be moved, and uv. Either folder can be built on Linux.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PYTHON_VERSION = "3.11"
READ_ME = """\
Tilehall runs Scrabble clubs and their tournaments.

1. Copy this folder to the laptop.
2. Double-click "Start Tilehall". Your browser opens. Leave the other window open while you work.
3. Choose Help, at the top of any page, for your first club night and your first tournament.

Your club's data is kept on the laptop, outside this folder, so a newer folder can take this one's place.
"""


class Platform(NamedTuple):
    conda_platform: str
    wheel_platform: str
    launcher: str
    packages: str
    unneeded: tuple[str, ...]
    archive: str


SYSTEMS = {
    "windows": Platform(
        "win-64",
        "x86_64-pc-windows-msvc",
        "Start Tilehall.bat",
        "Lib/site-packages",
        # Installing on Linux also makes a lib and a bin, and Windows would take that lib for Lib.
        ("lib", "bin", "include", "libs", "Tools", "Scripts", "Library/include", "Library/lib", "**/*.pdb"),
        "zip",
    ),
    "linux": Platform(
        "linux-64",
        "x86_64-manylinux_2_28",
        "Start Tilehall.sh",
        f"lib/python{PYTHON_VERSION}/site-packages",
        ("include", "share/man", "share/doc", "share/terminfo", "compiler_compat", "x86_64-conda*", "lib/**/*.a"),
        "gztar",  # It keeps links and permissions, which a USB stick's own file system does not.
    ),
}


def run(*command: object) -> None:
    if subprocess.call([str(word) for word in command]):
        sys.exit(f"The folder was not built, because {command[0]} failed.")


def add_python(program: Path, system: Platform) -> None:
    options = ["--quiet", "--yes", "--always-copy", "--override-channels", "--channel", "conda-forge"]
    run(
        "micromamba",
        "create",
        *options,
        "--prefix",
        program,
        "--platform",
        system.conda_platform,
        f"python={PYTHON_VERSION}",
    )
    for path in [path for pattern in system.unneeded for path in program.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def add_tilehall(program: Path, system: Platform) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run("uv", "build", "--quiet", "--wheel", "--out-dir", scratch, ROOT)
        [wheel] = Path(scratch).glob("*.whl")
        target = ["--target", program / system.packages, "--link-mode", "copy", "--only-binary", ":all:"]
        platform = ["--python-platform", system.wheel_platform, "--python-version", PYTHON_VERSION]
        run("uv", "pip", "install", "--quiet", *target, *platform, wheel)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where to build (default: dist)")
    parser.add_argument("--no-archive", action="store_true", help="leave the folder unpacked only")
    asked = parser.parse_args()
    if missing := [tool for tool in ("micromamba", "uv") if not shutil.which(tool)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    system, folder = SYSTEMS[asked.system], asked.out.resolve() / f"Tilehall-{asked.system}"
    if folder.exists():
        sys.exit(f"{folder} exists already. Move it away, or choose another --out.")
    folder.mkdir(parents=True)
    add_python(folder / "program", system)
    add_tilehall(folder / "program", system)
    shutil.copy(ROOT / system.launcher, folder)
    shutil.copy(ROOT / "LICENSE", folder / "Licence.txt")
    (folder / "Read me.txt").write_text(READ_ME, newline="\r\n")
    print(folder)
    if not asked.no_archive:
        print(shutil.make_archive(str(folder), system.archive, folder.parent, folder.name))


if __name__ == "__main__":
    main()
