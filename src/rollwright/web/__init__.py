"""The web table: reads a request, calls a seat, adds markup. It holds no rules."""
