from games.queries.rules import rule_choices
from games.queries.sheets import sheet_path

__all__ = ["rule_choices", "sheet_path"]
