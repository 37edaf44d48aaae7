"""What the web table and the Discord bot share while `serve` runs."""
