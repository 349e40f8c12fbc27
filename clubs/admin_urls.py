from django.urls import path

from clubs.admin import club, log, players, staff
from clubs.mail import admin as mail

urlpatterns = [
    path("", club.index, name="index"),
    path("clubs/", club.own_clubs, name="clubs"),
    path("clubs/<slug:slug>/", club.home, name="club"),
    path("clubs/<slug:slug>/settings/", club.settings, name="club-settings"),
    path("clubs/<slug:slug>/log/", log.log, name="club-log"),
    path("clubs/<slug:slug>/log/<int:entry_id>/undo/", log.undo, name="undo"),
    path("clubs/<slug:slug>/players/", players.roster, name="players"),
    path("clubs/<slug:slug>/players/<uuid:player_id>/", players.player, name="player"),
    path("clubs/<slug:slug>/dues/<int:dues_id>/remove/", players.dues_removal, name="remove-dues"),
    path("clubs/<slug:slug>/players/<uuid:player_id>/export/", players.export, name="export-player"),
    path("clubs/<slug:slug>/players/<uuid:player_id>/erase/", players.erase, name="erase-player"),
    path("clubs/<slug:slug>/players/<uuid:player_id>/keep/", players.keep, name="keep-player"),
    path("clubs/<slug:slug>/players/<uuid:player_id>/link/", players.own_link, name="member-link"),
    path("clubs/<slug:slug>/write/", mail.write, name="write"),
    path("clubs/<slug:slug>/outbox/", mail.outbox, name="outbox"),
    path("email/", mail.own_email, name="own-email"),
    path("clubs/<slug:slug>/duplicates/", players.duplicates, name="duplicates"),
    path("clubs/<slug:slug>/staff/", staff.staff, name="staff"),
    path("clubs/<slug:slug>/staff/<int:role_id>/remove/", staff.remove, name="remove-staff"),
    path("clubs/<slug:slug>/invitations/<int:invitation_id>/withdraw/", staff.withdraw, name="withdraw-invitation"),
    path("tokens/", staff.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", staff.revoke, name="revoke-token"),
]
