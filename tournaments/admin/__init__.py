from tournaments.admin import (
    check_in,
    control,
    dialogs,
    entrants,
    files,
    plan,
    printouts,
    prizes,
    results,
    setup,
    sign_ups,
)

__all__ = [
    "check_in",
    "control",
    "dialogs",
    "entrants",
    "files",
    "plan",
    "printouts",
    "prizes",
    "results",
    "setup",
    "sign_ups",
]
