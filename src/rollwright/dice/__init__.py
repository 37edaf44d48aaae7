"""Dice notation as one tree that is rolled, printed, and turned into exact odds. Knows no game."""
