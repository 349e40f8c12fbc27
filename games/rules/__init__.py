"""The rules of the game, as values in and values out."""
