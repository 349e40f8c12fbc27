"""Play: publishing, the clock, the control page, results, phones and finishing."""
