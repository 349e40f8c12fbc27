"""What one player can do in one game, for figures that are typed with no moves to check them against."""

MOST_BINGOS = 15
HIGHEST_PLAY = 2000
LONGEST_WORD = 45
MOST_LOST_LATER = 50  # To the clock or to the tiles left, so that one word can be worth more than the final score.
