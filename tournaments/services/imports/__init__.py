"""Importing events and lists of players."""
