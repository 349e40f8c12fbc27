from tournaments.admin import check_in, control, dialogs, entrants, plan, printouts, prizes, results, setup

__all__ = ["check_in", "control", "dialogs", "entrants", "plan", "printouts", "prizes", "results", "setup"]
