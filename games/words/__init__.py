"""Word lists: reading clubs' own, and those that come in packages."""
