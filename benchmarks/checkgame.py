"""`checkgame` against the independent reader, refcheck.py, on the same files in one process.

TILEHALL_CORPUS=FOLDER python -m benchmarks.checkgame
"""

import io
import os
import runpy
import statistics
import sys
from contextlib import redirect_stdout
from pathlib import Path

from benchmarks.measuring import report, seconds
from tilehall.cli import checkgame


def main() -> int:
    corpus = Path(os.environ.get("TILEHALL_CORPUS") or sys.exit("Set TILEHALL_CORPUS to the folder of real files."))
    files = sorted((corpus / "games").glob("*.gcg"))
    reference = runpy.run_path(str(corpus / "refcheck.py"))["check"]

    def ours() -> None:
        with redirect_stdout(io.StringIO()):
            checkgame.main(["--json", *map(str, files)])

    def theirs() -> None:
        for file in files:
            reference(file.read_bytes())

    # In turns, so that a busy moment slows both alike. Only ours pays for printing its answers.
    ratio = statistics.median(seconds(theirs, 1) / seconds(ours, 1) for _ in range(15))
    return not report(f"checkgame's speed over refcheck.py's, {len(files)} files", ratio, at_least=2)


if __name__ == "__main__":
    sys.exit(main())
