import ast
from collections import defaultdict

from tests.harness.site import ROOT

NOT_SOURCE = {"tests", "benchmarks", "docs"}


def test_a_name_belongs_to_one_class():
    """Django itself names every management command's class and every migration's."""
    homes = defaultdict(list)
    for package in (init.parent for init in ROOT.glob("*/__init__.py") if init.parent.name not in NOT_SOURCE):
        for file in package.rglob("*.py"):
            for node in ast.parse(file.read_text("utf-8")).body:
                if isinstance(node, ast.ClassDef):
                    homes[node.name].append(file)
    assert {name for name, files in homes.items() if len(files) > 1} == {"Command", "Migration"}
