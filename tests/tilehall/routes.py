"""Who may use each route: to read, and to write. A route that is missing here fails the tests."""

from django.urls import URLResolver, get_resolver

from tournaments.all_dialogs import DIALOGS

ANYONE, LINK, SIGNED_IN, DESK, DIRECTOR, OWNER = "anyone", "link", "signed in", "desk", "director", "owner"
NOBODY = None  # The route has no such method.

TABLE = {
    (ANYONE, NOBODY): """
        help help-page help-picture opened phone-test
        home health alive language clubs:club tournaments:calendar nights:night nights:season nights:version
        nights:all-time nights:weekly-sheet api:honours
        tournaments:pairings tournaments:standings tournaments:scorecard tournaments:charts tournaments:prizes
        tournaments:room tournaments:version ratings:list ratings:search ratings:player ratings:opponents
        ratings:head-to-head games:game games:version games:games
        api:schema api:docs api:season api:tournament api:round api:standings api:prizes api:statistics api:ratings
        api:movers api:players api:player api:profile api:change api:rivals api:rival api:game
    """,
    (ANYONE, ANYONE): "forgotten admin:login tournaments:sign-up ratings:change games:judge",
    (ANYONE, DIRECTOR): "api:pools api:chances",
    (LINK, LINK): "nights:phone tournaments:phone tournaments:tablet games:sheet welcome restore clubs:join api:link",
    (SIGNED_IN, SIGNED_IN): "admin:index admin:clubs admin:tokens admin:password_change",
    (SIGNED_IN, NOBODY): "admin:password_change_done",
    (NOBODY, ANYONE): "admin:logout",
    (NOBODY, SIGNED_IN): "admin:revoke-token",
    (OWNER, NOBODY): "admin:site-status",
    (OWNER, OWNER): "admin:phones admin:mail-account admin:move-site",
    (NOBODY, OWNER): "admin:retry-job admin:check-data admin:backup admin:second-folder admin:open-next admin:stop",
    (DESK, DESK): "admin:club admin:night admin:check-in admin:control admin:standings admin:result",
    (DESK, NOBODY): "api:job api:desk-entrants api:claims",
    (NOBODY, DESK): "admin:desk admin:settle api:night-games api:result api:check-in api:settle",
    (DIRECTOR, DIRECTOR): """
        admin:event-files admin:entrant admin:club-ratings
        admin:erase-player admin:duplicates admin:staff admin:sign-ups
        admin:seasons admin:club-settings admin:club-log admin:players admin:player admin:reopen admin:tournament-log
        admin:dialog admin:repairs admin:timetable admin:entrants admin:division-plan admin:plan admin:plan-round
        admin:pair-by-hand admin:printouts admin:printout admin:spreadsheet admin:prizes admin:new-tournament
        admin:pools admin:pool admin:new-game admin:other-edition admin:game admin:import-games admin:game-import
        admin:attach-game admin:send-for-rating
        admin:rule-sets admin:copy-rules admin:rule-set api:plan admin:imports admin:import admin:export api:import
        admin:delete-game admin:into-nights
    """,
    (DIRECTOR, NOBODY): "api:log api:review api:export",
    (NOBODY, DIRECTOR): """
        admin:keep-player
        admin:export-player admin:remove-dues admin:remove-staff admin:withdraw-invitation admin:delete-night
        admin:start-night admin:undo admin:step admin:clock admin:swap admin:remove-entrant admin:draft-step
        admin:pool-use admin:close-report admin:fetch-words admin:word-list
        api:close-night api:propose api:plan-rounds api:plan-round api:pair-rules api:pair-rule
        api:pair-by-hand api:pair-lagged api:relax api:finish api:entrants api:withdraw api:pair
        api:publish api:start api:clock api:club-players api:pool api:adjustments api:compare api:moves
        admin:paste-preview admin:discard-import api:imports api:import-answers api:import-confirm
        api:undo api:into-nights
    """,
}
ACCESS = {name: who for who, names in TABLE.items() for name in names.split()}
ACCESS |= {
    "games:paper": (LINK, LINK),
    "nights:shared-sheet": (LINK, NOBODY),
    "games:download": (ANYONE, NOBODY),
    "admin:paper": (DIRECTOR, DIRECTOR),
    "admin:review-game": (NOBODY, DIRECTOR),
}
BEFORE_THE_EVENT = {
    (ANYONE, NOBODY): "tournaments:about api:clubs api:club api:tournaments api:night api:totals",
    (ANYONE, ANYONE): "clubs:lost-link clubs:forgot-password",
    (ANYONE, DIRECTOR): "api:club-tournaments api:nights api:games",
    (LINK, LINK): """
        clubs:own-page games:casual tournaments:member-sign-up tournaments:entry api:own-sign-up clubs:unsubscribe
        clubs:new-password
    """,
    (SIGNED_IN, SIGNED_IN): "admin:own-email",
    (DIRECTOR, ANYONE): "api:sign-ups",
    (DIRECTOR, DIRECTOR): """
        admin:write admin:outbox admin:mail-recap admin:one-sign-up admin:entry-form admin:write-to-entrants
        admin:divisions admin:teams api:member
    """,
    (DIRECTOR, NOBODY): "api:members",
    (NOBODY, DIRECTOR): "admin:member-link api:member-link api:letters api:answer-sign-ups",
}
ENTRIES = {
    (ANYONE, ANYONE): "tournaments:group-sign-up",
    (NOBODY, ANYONE): "api:group-sign-ups",
    (LINK, LINK): "tournaments:entry-group",
    (LINK, NOBODY): "api:entry-group",
    (DIRECTOR, DIRECTOR): "admin:fees api:accounts admin:not-this-person",
}
ACCESS |= {name: who for who, names in ENTRIES.items() for name in names.split()}
ACCESS |= {name: who for who, names in BEFORE_THE_EVENT.items() for name in names.split()}
ACCESS |= {
    "venue:link": (LINK, NOBODY),  # It takes no form. tests/venue sends it a laptop's calls.
    "admin:venue": (DIRECTOR, DIRECTOR),
    "admin:venue-line": (DESK, NOBODY),
    "admin:other-sites": (DIRECTOR, DIRECTOR),
    **dict.fromkeys(
        ["api:lend", "api:recall", "api:publishing-link", "api:hand-back", "api:send-event-again"], (NOBODY, DIRECTOR)
    ),
    "api:borrow": (NOBODY, OWNER),
    "api:publish-to": (NOBODY, "an owner who is also the director"),
}
ACCESS |= {f"api:dialog-{slug}": (NOBODY, DIRECTOR) for slug in DIALOGS}

ASSOCIATIONS = {
    (ANYONE, NOBODY): """
        series:association series:calendar series:published-list series:series series:league api:published-list
        api:series-standings
    """,
    (ANYONE, DIRECTOR): "api:association api:club-series api:series api:series-events api:club-leagues api:league",
    (DIRECTOR, DIRECTOR): """
        admin:association admin:officer admin:competitions admin:series admin:new-league admin:next-season
        admin:joining api:waiting-histories api:waiting-events api:duplicates-across api:next-season
    """,
    (DESK, DIRECTOR): "admin:league",
    (NOBODY, DIRECTOR): """
        admin:send-again api:send-again
        api:membership api:publish-list api:series-event api:start-league api:fixture-date api:close-season
    """,
}
ACCESS |= {name: who for who, names in ASSOCIATIONS.items() for name in names.split()}


def every_route(patterns=None, namespace="", converters=()):
    """Each route's name, the names of its arguments, and its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*converters, *pattern.pattern.converters)
        if getattr(pattern, "namespace", "") == "records":
            continue  # Django makes these routes, and test_records.py tries every one.
        if isinstance(pattern, URLResolver):
            yield from every_route(
                pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else namespace, arguments
            )
        else:
            yield f"{namespace}{pattern.name}", arguments, pattern.callback
