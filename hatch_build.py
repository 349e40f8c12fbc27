"""Build hooks: dependencies come from the pinned list, translations are compiled, and the manual is carried."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface


class PinnedDependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = Path(self.root, "requirements.txt").read_text().splitlines()


class TranslationsAndManual(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "tilehall", "locale").rglob("*.po"):
            polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))
        if self.target_name == "wheel":
            for file in [*Path(self.root).glob("docs/*.md"), *Path(self.root).glob("docs/images/*.png")]:
                build_data["force_include"][str(file)] = f"tilehall/{file.relative_to(self.root).as_posix()}"
