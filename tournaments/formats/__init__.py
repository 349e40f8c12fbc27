"""Other programs' files and pasted lists, as values in and values out."""
