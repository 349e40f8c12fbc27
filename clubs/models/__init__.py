from clubs.models.accounts import ApiToken, Invitation, LinkKey, User
from clubs.models.audit import AuditEntry
from clubs.models.clubs import Affiliation, Club, Role, StaffInvitation, Viewer
from clubs.models.mail import Letter, Unsubscribed
from clubs.models.players import Dues, FormerLink, FormerName, Membership, NameWord, Player
