from clubs.admin import club, log, players, staff

__all__ = ["club", "log", "players", "staff"]
