"""The copy of an event that travels between its home and a laptop."""
