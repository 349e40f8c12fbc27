from games.admin import games, imports, rules

__all__ = ["games", "imports", "rules"]
