"""What a designer asks of a ruleset."""
