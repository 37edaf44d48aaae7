"""The Discord bot: one more way to build actions, and to show the log."""
