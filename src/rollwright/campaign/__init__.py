"""A campaign in one SQLite file: load, call a pure rule, save. Secrets are kept here."""
