"""For each page: its part of the manual, and the terms that are explained at its foot."""

from django.http import HttpRequest

# A part of the manual, as `page#heading`, and the routes that link to it. A dialog is `admin:dialog:<slug>`.
PARTS = {
    "first-night": "admin:club admin:index",
    "laptop#set-up": "welcome",
    "laptop#let-phones-in": "admin:phones phone-test",
    "laptop#backups": "admin:site-status restore",
    "laptop#a-forgotten-password": "admin:login forgotten admin:password_change",
    "directing#set-up-a-tournament": """
        admin:new-tournament admin:timetable admin:dialog:settings admin:dialog:copy admin:dialog:rehearse
        admin:dialog:delete admin:dialog:timetable
    """,
    "directing#check-people-in": "admin:check-in admin:entrants admin:dialog:entry admin:dialog:walk-ins",
    "directing#run-a-round": "admin:control admin:dialog:announce",
    "directing#put-something-right": "admin:repairs admin:entrant admin:result admin:dialog admin:tournament-log",
    "directing#print-and-the-room-screen": "admin:printouts admin:printout",
    "directing#give-prizes": "admin:prizes admin:dialog:add-prize admin:dialog:decide-prize admin:dialog:remove-prize",
    "directing#finish": "admin:standings admin:reopen",
    "directing#run-a-club-night": "admin:night",
    "seasons#the-season-and-its-honours": "admin:seasons nights:season nights:all-time",
    "seasons#the-weekly-sheet": "nights:weekly-sheet nights:shared-sheet",
    "seasons#tournaments-that-were-nights": "admin:into-nights",
    "venue": "admin:venue admin:other-sites venue:link",
    "rules#typing-up-a-paper-sheet": "admin:paper games:paper",
    "pairing#the-plan": "admin:plan admin:division-plan admin:pair-by-hand",
    "pairing#methods": "admin:plan-round",
    "clubs#members": "admin:players admin:player",
    "clubs#duplicates": "admin:duplicates",
    "clubs#exporting-and-erasing": "admin:erase-player",
    "clubs#directors-helpers-and-tokens": "admin:staff admin:tokens admin:clubs admin:club-log",
    "clubs#the-public-page": "admin:club-settings",
    "clubs#a-members-own-page": "clubs:own-page clubs:lost-link",
    "entries#the-events-page": "admin:dialog:page",
    "entries#the-entry-form": "admin:entry-form",
    "clubs#the-wrong-person": "admin:dialog:not-this-person admin:not-this-person",
    "entries#fees": "admin:fees",
    "entries#accepting-entries": "admin:sign-ups admin:one-sign-up",
    "entries#divisions": "admin:divisions admin:dialog:division admin:dialog:remove-division",
    "entries#teams-and-schools": "admin:teams",
    "mail#writing-to-people": "admin:write admin:write-to-entrants admin:mail-recap",
    "laptop#moving-to-another-laptop": "admin:move-site",
    "mail#setting-it-up": "admin:mail-account",
    "mail#the-outbox": "admin:outbox",
    "association#gather-your-clubs": "admin:association admin:joining series:association",
    "association#the-ratings-officer": "admin:officer series:published-list",
    "association#a-series": "admin:competitions admin:series series:series",
    "association#a-league": "admin:new-league admin:league series:league",
    "association#when-a-fixture-is-not-played": """
        admin:dialog:not-played admin:dialog:leaver admin:dialog:stand-in admin:dialog:adjust-spread
        admin:dialog:play-after-all
    """,
    "association#next-season": "admin:next-season",
    "ratings#for-directors": "admin:club-ratings admin:pools admin:pool",
    "ratings#for-players": "ratings:list ratings:search ratings:player ratings:change",
    "rules#recording-a-game": "admin:new-game admin:game admin:other-edition admin:delete-game games:sheet",
    "rules#presets": "admin:rule-set admin:copy-rules",
    "rules#words": "admin:rule-sets",
    "rules#gcg-files": "admin:import-games admin:game-import admin:attach-game",
    "files#importing": "admin:imports admin:import",
    "files#send-to-a-federation": "admin:send-for-rating",
    "files#exporting": "admin:event-files",
}
PART_OF = {route: part for part, routes in PARTS.items() for route in routes.split()}

# Of `web.terms.TERMS`. A form's own fields explain themselves.
TERMS_ON = {
    "admin:new-tournament": "division swiss bye forfeit spread",
    "admin:control": "draft starts bye repeat forfeit spread gibson",
    "admin:result": "spread provisional",
    "admin:entrants": "division rating",
    "admin:entrant": "bye forfeit spread",
    "admin:repairs": "bye forfeit spread",
    "admin:dialog": "bye forfeit spread",
    "admin:dialog:announce": "",
    "admin:dialog:copy": "division",
    "admin:dialog:delete": "",
    "admin:dialog:rehearse": "",
    "admin:dialog:not-played": "forfeit",
    "admin:dialog:leaver": "forfeit",
    "admin:dialog:stand-in": "",
    "admin:dialog:adjust-spread": "spread",
    "admin:dialog:provisional": "provisional lag",
    "admin:plan": "swiss fontes koth bye repeat lag gibson",
    "admin:division-plan": "swiss fontes koth bye repeat lag gibson",
    "admin:plan-round": "repeat lag spread",
    "admin:pair-by-hand": "bye",
    "admin:standings": "spread",
    "admin:prizes": "spread division",
    "admin:club-ratings": "rating pool",
    "admin:pools": "pool rating",
    "admin:pool": "pool rating",
    "tournaments:pairings": "starts bye",
    "tournaments:standings": "spread",
    "tournaments:scorecard": "spread",
    "tournaments:phone": "spread",
    "nights:season": "spread",
    "series:league": "spread",
    "ratings:list": "rating",
}


def entry_for(request: HttpRequest | None, table: dict[str, str]) -> str:
    """The page for a fault is made with no request, and one for an unknown address has no route."""
    if request is None or (match := request.resolver_match) is None:
        return ""
    return table.get(f"{match.view_name}:{match.kwargs.get('slug')}", table.get(match.view_name, ""))
