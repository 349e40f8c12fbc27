from clubs.models.accounts import ApiToken, Invitation, LinkKey, User
from clubs.models.audit import AuditEntry
from clubs.models.clubs import Club, Role, Viewer
from clubs.models.players import Membership, NameWord, Player

__all__ = [
    "ApiToken",
    "AuditEntry",
    "Club",
    "Invitation",
    "LinkKey",
    "Membership",
    "NameWord",
    "Player",
    "Role",
    "User",
    "Viewer",
]
