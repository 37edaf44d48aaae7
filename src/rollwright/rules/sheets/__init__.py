"""Characters, read from TOML and checked against their rules."""
