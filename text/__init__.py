"""Bytes, names, figures and archives, as values in and values out."""
