"""The SQLite file: its tables, and the records in them."""
