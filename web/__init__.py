"""What every page, form and API route shares."""
