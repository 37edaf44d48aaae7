"""Rulesets, sheets, checks and contests. Dice are passed in."""
