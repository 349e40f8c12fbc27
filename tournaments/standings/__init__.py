"""What results add up to: scorecards, prizes, charts and printouts."""
