"""Finding a paper sheet's squares, and the plays that a rack had. Values in and values out."""
