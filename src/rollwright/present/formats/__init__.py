"""Turns wording into text, HTML, Markdown and CSV."""
