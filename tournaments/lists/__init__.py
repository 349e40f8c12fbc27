"""A list of people, pasted or uploaded: how its table is laid out, the questions about it, and its details."""
