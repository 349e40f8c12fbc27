"""The one door through which an event is changed: permission, lock, derived data, invariants, log and undo."""
