"""Pairing methods, as values in and values out."""
