"""Making and changing characters. Every change is to the file's own text."""
