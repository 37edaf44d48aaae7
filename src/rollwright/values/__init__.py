"""Names, numbers, money and spans of time, as people type them."""
