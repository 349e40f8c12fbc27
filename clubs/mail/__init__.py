"""Mail: the outbox, the job that empties it, and writing to many people at once."""
