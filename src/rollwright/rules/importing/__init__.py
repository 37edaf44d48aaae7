"""Reads characters from other tools and from rosters, and writes rosters."""
