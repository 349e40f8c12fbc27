"""What a director needs on a laptop, where there is no terminal: setting up, phones, a lost password, stopping."""
