"""Hiding, exporting and erasing people."""
