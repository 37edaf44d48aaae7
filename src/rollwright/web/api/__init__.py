"""The routes under /api. Each answers with the JSON that the matching command prints."""
