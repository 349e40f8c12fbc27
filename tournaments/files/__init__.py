"""Importing events and lists of players, and exporting events."""
