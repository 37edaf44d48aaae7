"""What each chart shows, and two ways to draw it."""
