"""The log: what it can record, and who sees what of it."""
