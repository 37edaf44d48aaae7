"""Checks and contests."""
