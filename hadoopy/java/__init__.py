"""What Java gives a program for free and Python does not: its names, hashes, patterns and number formats."""
