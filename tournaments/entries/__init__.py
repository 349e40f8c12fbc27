"""Before the event: its page, the entry form, places and the waiting list."""
