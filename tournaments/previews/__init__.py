"""What a change would do, found by making it and rolling it back."""
