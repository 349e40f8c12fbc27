from clubs.admin import club, players

__all__ = ["club", "players"]
