"""What an event shows and prints: pairings, standings, the room screen, prizes, printouts and spreadsheets."""
