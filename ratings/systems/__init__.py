"""Rating systems, as values in and values out."""
