"""Rulesets, sheets, checks and projects. Dice are passed in."""
