"""What goes wrong on the day. Each repair is one call that can be previewed and undone."""
