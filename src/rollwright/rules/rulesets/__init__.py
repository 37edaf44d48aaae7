"""A game's rules, read from TOML."""
