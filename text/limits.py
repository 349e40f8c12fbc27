"""The limits that every reader of users' files shares."""

LARGEST_UPLOAD = 30 * 2**20
LARGEST_UNPACKED = 200_000_000
MOST_FILES = 10_000
