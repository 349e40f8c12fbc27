"""What results add up to: scorecards, places, prizes and charts. It reads, and has no pages."""
