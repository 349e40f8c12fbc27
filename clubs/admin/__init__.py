from clubs.admin import club, log, players

__all__ = ["club", "log", "players"]
