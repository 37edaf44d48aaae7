"""How much a request may hold."""

MOST_BYTES = 64 * 2**10
MOST_FILE_BYTES = 2**20
"""Of a sheet or a ruleset."""
MOST_BYTES_WITH_A_FILE = 3 * MOST_FILE_BYTES
"""JSON's escapes make a file's text longer."""
MOST_IMPORT_BYTES = 30 * 2**20
"""Of all the characters' files that are sent together."""
MOST_BYTES_WITH_IMPORTS = MOST_IMPORT_BYTES * 4 // 3 + MOST_FILE_BYTES
"""They come in base64."""
MOST_BACKUP_BYTES = 256 * 2**20


def size_text(size: int) -> str:
    return f"{size // 2**20} MB" if size >= 2**20 else f"{size // 2**10} KB"
